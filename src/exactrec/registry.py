"""Where each subject's parts are defined. They are imported when needed."""

# The `Subject` of each command.
SUBJECTS = {
    "demo": "exactrec.claims.subject:DEMO",
    "train": "exactrec.subjects.perceptron.subject:TRAIN",
    "sweep": "exactrec.subjects.perceptron.subject:SWEEP",
    "lms": "exactrec.subjects.lms.subject:LMS",
    "solve": "exactrec.subjects.elimination.subject:SOLVE",
    "separate": "exactrec.subjects.separation.subject:SEPARATE",
    "factors": "exactrec.subjects.factors.subject:FACTORS",
    "tree": "exactrec.subjects.tree.subject:TREE",
    "predict": "exactrec.subjects.prediction.subject:PREDICT",
    "polygon": "exactrec.subjects.polygon.subject:POLYGON",
    "verify": "exactrec.claims.subject:VERIFY",
    "assign": "exactrec.classroom.assign_subject:ASSIGN",
    "diagnose": "exactrec.classroom.diagnose_subject:DIAGNOSE",
    "mark": "exactrec.classroom.mark_subject:MARK",
}

# The `Exercise` for each `--problem` of `assign`. The first is the default.
EXERCISES = {
    "perceptron": "exactrec.subjects.perceptron.exercise:EXERCISE",
    "system": "exactrec.subjects.elimination.exercise:EXERCISE",
    "lms": "exactrec.subjects.lms.lesson:EXERCISE",
}

# The `Lesson` for each `--problem` of `diagnose`. The first is the default.
LESSONS = {
    "perceptron": "exactrec.subjects.perceptron.lesson:LESSON",
    "lms": "exactrec.subjects.lms.lesson:LESSON",
}
