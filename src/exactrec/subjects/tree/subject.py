"""The subject `tree`."""

from dataclasses import dataclass

from exactrec.core.options import option, part_of
from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.exact.problems import Dataset
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.linear.model import Model
from exactrec.subjects.tree import key, method
from exactrec.subjects.tree.result import Tree


@dataclass(frozen=True, kw_only=True)
class TreeOptions(FactorOptions):
    """The options of `tree`."""

    compact: bool = option(False, "Search for a short tree with small coefficients.")


def _tree(data: Dataset, options: TreeOptions) -> Tree:
    wanted = part_of(options, FactorOptions)
    on_factors = wanted != FactorOptions()
    return method.tree(data, wanted if on_factors else None, compact=options.compact)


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
    options=TreeOptions,
    result=Tree,
    solve=_tree,
    document=key.tree_document,
    sheet=key.tree_sheet,
    model=_model,
)
