"""Each command, and where its `Subject` is defined. It is imported when needed."""

SUBJECTS = {
    "demo": "exactrec.claims.subject:DEMO",
    "train": "exactrec.subjects.perceptron.subject:TRAIN",
    "sweep": "exactrec.subjects.perceptron.subject:SWEEP",
    "solve": "exactrec.subjects.elimination.subject:SOLVE",
    "separate": "exactrec.subjects.separation.subject:SEPARATE",
    "factors": "exactrec.subjects.factors.subject:FACTORS",
    "tree": "exactrec.subjects.tree.subject:TREE",
    "predict": "exactrec.subjects.prediction.subject:PREDICT",
    "polygon": "exactrec.subjects.polygon.subject:POLYGON",
    "verify": "exactrec.claims.subject:VERIFY",
    "assign": "exactrec.classroom.subject:ASSIGN",
    "diagnose": "exactrec.classroom.subject:DIAGNOSE",
    "mark": "exactrec.classroom.subject:MARK",
}
