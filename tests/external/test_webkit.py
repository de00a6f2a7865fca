"""The pages in WebKit, the engine of Safari and of every browser on an iPhone."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

ARROWS = {"down": Keys.DOWN, "left": Keys.LEFT, "right": Keys.RIGHT, "up": Keys.UP}


@pytest.fixture(scope="module")
def display():
    """WebKit's browser has no headless mode, so it gets a screen in memory."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"], stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="module")
def webkit(display):
    program, driver = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), shutil.which("WebKitWebDriver")
    assert program and driver, "webkit2gtk-driver must be installed"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    service = Service(executable_path=driver, env={**os.environ, "DISPLAY": display})
    with webdriver.WebKitGTK(options=options, service=service) as browser:
        yield browser


def match(webkit, name, pattern):
    return WebDriverWait(webkit, 60).until(lambda _: re.search(pattern, webkit.find_element(By.ID, name).text))


def press(webkit, *keys):
    webdriver.ActionChains(webkit, duration=0).send_keys(*keys).perform()


@pytest.mark.parametrize("size", ["10x10", "80x80"])
def test_a_board_plays_by_keyboard_to_the_escape(webkit, tiltgraph, tmp_path, size):
    board = tiltgraph("generate", "--size", size, "--walls", 0.2, "--moves", "5..", "--seed", 1)
    tiltgraph("graph", "-", "-o", tmp_path / "board.html", boards=board)
    webkit.get((tmp_path / "board.html").as_uri())
    moves = int(match(webkit, "status", r"(\d+) tilts to go")[1])
    for _ in range(moves):
        press(webkit, "h")
        press(webkit, ARROWS[match(webkit, "status", r"Hint: tilt (\w+)")[1]])
    assert match(webkit, "status", r"Escaped in (\d+) tilts: optimal")[1] == str(moves)


def test_a_quick_run_of_edits_loses_none_and_reaches_the_address(webkit, tiltgraph, tmp_path):
    tiltgraph("graph", "-", "-o", tmp_path / "board.html", boards="1 3\nR.O\n")
    webkit.get((tmp_path / "board.html").as_uri())
    match(webkit, "status", "to go")
    press(webkit, "e")
    match(webkit, "draft-status", "1 tilt")
    # The turns come to nothing, so the board ends up mirrored only if every edit counts.
    webkit.execute_script("for (const id of [...Array(120).fill('rotate'), 'mirror']) document.getElementById(id).click()")
    assert webkit.find_element(By.ID, "draft-text").get_property("value").split()[-1] == "O.R"
    WebDriverWait(webkit, 60).until(lambda _: "draft=3-OeR" in webkit.current_url)


def test_a_pack_is_played_and_remembered(webkit, tiltgraph, tmp_path):
    tiltgraph("select", "-", "-o", tmp_path / "pack.html", boards="2 3\nR..\n##O\n\n1 3\nR.O\n")
    webkit.get((tmp_path / "pack.html").as_uri())
    match(webkit, "solved-count", "0 of 2")
    webkit.find_element(By.ID, "resume").click()
    press(webkit, Keys.RIGHT, Keys.DOWN)
    match(webkit, "status", "in 2 tilts")
    webkit.find_element(By.ID, "close").click()
    match(webkit, "solved-count", "1 of 2")
    webkit.refresh()
    match(webkit, "solved-count", "1 of 2")
