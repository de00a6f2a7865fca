"""A page plays in Firefox too, with the engine on the page and in a worker."""

import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import visibility_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

ARROWS = {"down": Keys.DOWN, "left": Keys.LEFT, "right": Keys.RIGHT, "up": Keys.UP}


@pytest.fixture(scope="module")
def firefox():
    # Given no paths, Selenium would download programs of its own.
    program, driver = shutil.which("firefox-esr"), shutil.which("geckodriver")
    assert program and driver, "firefox-esr and geckodriver must be on the PATH"
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    # The driver would turn this off, and so let all files share one storage.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    with webdriver.Firefox(options=options, service=webdriver.FirefoxService(executable_path=driver)) as browser:
        yield browser


def status_match(firefox, pattern):
    return WebDriverWait(firefox, 60).until(lambda _: re.search(pattern, firefox.find_element(By.ID, "status").text))


@pytest.mark.parametrize("size", ["10x10", "80x80"])
def test_a_board_plays_by_keyboard_to_the_escape(firefox, tiltgraph, tmp_path, size):
    board = tiltgraph("generate", "--size", size, "--walls", 0.2, "--moves", "5..", "--seed", 1)
    tiltgraph("graph", "-", "-o", tmp_path / "board.html", boards=board)
    firefox.get((tmp_path / "board.html").as_uri())
    moves = int(status_match(firefox, r"(\d+) tilts to go")[1])
    for _ in range(moves):
        webdriver.ActionChains(firefox).send_keys("h").perform()
        webdriver.ActionChains(firefox).send_keys(ARROWS[status_match(firefox, r"Hint: tilt (\w+)")[1]]).perform()
    assert status_match(firefox, r"Escaped in (\d+) tilts: optimal")[1] == str(moves)
    assert firefox.find_elements(By.CSS_SELECTOR, "#graph-depths span")


def name_box(firefox):
    return WebDriverWait(firefox, 60).until(visibility_of_element_located((By.ID, "draft-name")))


def test_work_belongs_to_the_path_of_the_page_as_the_editor_says(firefox, write, tmp_path):
    editor = write()
    firefox.get(editor.as_uri())
    name_box(firefox).send_keys(" more", Keys.ENTER)
    firefox.get(editor.as_uri())
    assert name_box(firefox).get_property("value") == "one more"
    assert "Firefox keeps them with this page's path" in firefox.page_source
    firefox.get(editor.rename(tmp_path / "moved.html").as_uri())
    assert firefox.execute_script("return localStorage.length") == 0
