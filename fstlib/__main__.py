"""`python -m fstlib` is the `morph` command."""

from .cli import main

raise SystemExit(main())
