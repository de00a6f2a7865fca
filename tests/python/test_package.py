import doctest
import importlib.metadata
import itertools
import random
import signal
import subprocess
import sys
import threading

import pytest
import tiltgraph

DICE = random.Random(1)
# It has more states than the limit, which takes seconds to find.
HUGE = "/".join(["O#".ljust(198, ".") + "RB"] + ["".join(DICE.choices("....#", k=200)) for _ in range(199)])


def test_the_manual_prints_what_it_shows(project):
    flags = doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testfile(str(project / "docs/python.md"), module_relative=False, optionflags=flags)
    assert failed == 0 < tried


def test_the_page_for_a_package_index_runs_and_needs_no_other_file(project):
    failed, tried = doctest.testfile(str(project / "bindings/python/README.md"), module_relative=False)
    description = importlib.metadata.metadata("tiltgraph")["Description"]
    assert failed == 0 < tried and "tiltgraph.grade" in description and "](" not in description


def test_the_wheel_and_the_page_have_the_licences_of_what_they_embed(folder):
    (licences,) = [file for file in importlib.metadata.files("tiltgraph") if file.name.startswith("THIRD-PARTY")]
    assert all(crate in licences.read_text() for crate in ["pyo3", "arrow-array", "petgraph", "Apache License"])
    tiltgraph.write(["R.O"], "pack.html")
    assert "petgraph: Copyright" in (folder / "pack.html").read_text()


def test_the_command_and_the_module_are_one_version(command):
    assert command("--version").split()[1] == tiltgraph.__version__ == importlib.metadata.version("tiltgraph")
    command("solve", "missing", status=2)


def test_no_optional_package_is_imported():
    script = "import sys, tiltgraph; tiltgraph.analyze(['RO']).boards.to_dicts(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"dask", "networkx", "numpy", "pandas", "pyarrow"} & set(modules)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tiltgraph.analyze([HUGE] * 20, tables=[]),
        lambda: tiltgraph.Board(HUGE).measures(),
        lambda: tiltgraph.select(itertools.repeat("R#O", 10**8), moves=1),
        lambda: tiltgraph.generate("8x8", moves=200, seconds=60),
    ],
)
def test_a_long_call_lets_another_thread_interrupt_it(call):
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to fire at all.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        try:
            call()
        finally:
            timer.cancel()


def test_a_pipe_can_be_listed():
    script = "import tiltgraph; print(list(tiltgraph.read('-')))"
    assert subprocess.check_output([sys.executable, "-c", script], input="1 2\nRO\n", text=True) == "[Board('RO')]\n"
