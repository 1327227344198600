"""The calls of the Python API, a module for each family. Each is the command of the same name, with the same options.

What only some calls need is imported in them, so that a question starts quickly.
"""

from entailgraph.calls.asking import Asking
from entailgraph.calls.corpora import Corpora
from entailgraph.calls.exporting import Exporting
from entailgraph.calls.judging import Judging
from entailgraph.calls.keeping import Keeping


class Calls(Asking, Corpora, Exporting, Judging, Keeping):
    """All that can be asked of a store. The explorer and the MCP server answer through these."""
