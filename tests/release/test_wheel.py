import fnmatch
import subprocess
import sys
import venv
import zipfile

FOUR = "[[2, 4, 1, 3], [3, 1, 4, 2]]\n"


def test_the_package_and_its_command_run_the_main_job(wheel, tmp_path):
    venv.create("venv", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")

    def run(program, *arguments):
        return subprocess.check_output([programs / program, *arguments], text=True)

    run("pip", "install", "--quiet", wheel)
    assert run("python", "-c", "import nqueens; print(list(nqueens.solutions(4)))") == FOUR
    assert run("python", "-c", "import nqueens; print(nqueens.array(12).shape)") == "(14200, 12)\n"
    assert run("nqueens", "4", "--format", "json") == FOUR


def test_it_has_the_licences(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert fnmatch.filter(names, "*.dist-info/licenses/LICENSE-MIT")
    assert fnmatch.filter(names, "nqueens/third-party-licences/pyo3-*/LICENSE-MIT")
