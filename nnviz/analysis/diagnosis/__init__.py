"""What is going wrong in a run: `signs` are measured, `findings` named, and `fixes` offered."""
