"""From a path to a run. `pipeline` has the steps in order, and the other modules one each."""
