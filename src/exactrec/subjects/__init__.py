"""One folder for each subject: its options, result, method, key and messages."""
