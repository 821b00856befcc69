"""Builds and runs what the directives show."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from project import BookError, Project


@dataclass(frozen=True)
class Runner:
    project: Project
    build_folder: Path

    def build(self, goals):
        pass

    def output_goals(self, name):
        return []

    render_goals = diagnosis_goals = output_goals

    def output(self, *_):
        raise BookError("runs need the build")

    render = diagnosis = output

    def preprocess(self, source: str) -> str:
        command = ["cc", "-E", "-P", "-std=gnu11", "-D_GNU_SOURCE", "-Isrc", "-Ichapters", "-xc", "-"]
        return subprocess.run(command, input=source, cwd=self.project.root, text=True, capture_output=True).stdout
