"""``python -m svmcourse`` is the ``svmcourse`` command."""

from svmcourse.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
