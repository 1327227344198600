"""Collects what a call tells its user."""

import entailgraph


class Notes(entailgraph.Progress):
    def __init__(self):
        self.said = ""

    def note(self, message):
        self.said += f"{message}\n"

    def take(self):
        said, self.said = self.said, ""
        return said
