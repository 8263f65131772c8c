"""`python -m morphc` is the `morphc` command."""

from .cli import main

raise SystemExit(main())
