"""The subject `tree`."""

from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.subjects.linear.model import Model
from exactrec.subjects.tree import key, method
from exactrec.subjects.tree.result import Tree


def _model(result: Tree) -> Model:
    return Model(
        source=result.kind,
        features=result.problem.features,
        classes=result.classes,
        root=result.root,
        nodes=result.nodes,
    )


TREE = Subject(
    name="tree",
    about="""Build the paper's tree of inequalities.

    It works on the features themselves, unless a factor option is given.
    """,
    example="exactrec tree iris.csv --compact -o model.json",
    source=TableFile,
    options=method.TreeOptions,
    result=Tree,
    solve=method.tree,
    document=key.tree_document,
    sheet=key.tree_sheet,
    model=_model,
)
