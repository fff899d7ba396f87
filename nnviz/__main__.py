"""Lets `python -m nnviz` do what `nnviz` does."""

from nnviz.cli import main

raise SystemExit(main())
