"""The recipe on `nqueens test` passes, as the manual gives it."""

import os
import re
import subprocess

from helpers import ROOT


def test_the_example_solvers_pass(program, tmp_path):
    recipe = (ROOT / "docs/guide/recipes.md").read_text().split("## Solvers to test")[1].split("\n## ")[0]
    commands = "".join(re.findall(r"```sh\n(.*?)```", recipe, re.DOTALL)).splitlines()
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    assert len(commands) == 6
    for command in commands:
        # A busy machine must not make this a test of speed.
        line = command.replace("g++", "g++ -Wall -Wextra -Werror").replace(" -- ", " --timeout 300 -- ")
        result = subprocess.run(line, shell=True, cwd=tmp_path, env={"PATH": path}, capture_output=True, text=True)
        assert result.returncode == 0 and result.stdout.count(" ok ") >= 9, result
