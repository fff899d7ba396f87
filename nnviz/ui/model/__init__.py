"""What the widgets show and change: runs in progress, the selection, undo. No widgets."""
