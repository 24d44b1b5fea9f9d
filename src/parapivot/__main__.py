import sys

if not sys.flags.safe_path:
    del sys.path[0]  # `python -m` puts the user's folder there, whose tokenize.py would be taken for Python's

from parapivot.cli import main

main()
