"""When a run has finished. Each rule fires once, so playing on trains further."""

from nnviz.data.truth_table import TruthTable
from nnviz.training.experiment import Experiment
from nnviz.training.history import Outcome

# Long enough to watch the line swing to and fro without settling.
HOPELESS_EPOCHS = 20

Best = tuple[float, int] | None


def watches_score(experiment: Experiment) -> bool:
    """Whether some rule needs the held-out score after every epoch."""
    return bool(experiment.target_accuracy or experiment.patience or _is_perceptron(experiment))


def after_epoch(experiment: Experiment, epoch: int) -> Outcome | None:
    if experiment.epochs and epoch % experiment.epochs == 0:
        return Outcome("finished", f"Finished {epoch:,} epoch{'s' if epoch > 1 else ''}.")
    return None


def after_score(experiment: Experiment, epoch: int, merit: float, best: Best) -> Outcome | None:
    """`merit` is the accuracy, or minus the error. `best` covers the epochs before this one."""
    target, patience, data = experiment.target_accuracy, experiment.patience, experiment.data
    if _is_perceptron(experiment) and isinstance(data, TruthTable):
        if merit == 1:
            return Outcome("finished", "Every row is right, so the perceptron rule stops.")
        if epoch % HOPELESS_EPOCHS == 0 and not data.is_separable():
            return Outcome(
                "finished",
                "No line separates the 1s from the 0s, so the perceptron rule can never settle. "
                "This needs a hidden layer.",
            )
    if target and merit >= target and (best is None or best[0] < target):
        return Outcome("finished", f"Reached the target of {target * 100:g} % in epoch {epoch}.")
    if patience and best and merit <= best[0] and (epoch - best[1]) % patience == 0:
        return Outcome("finished", f"No improvement since epoch {best[1]}.")
    return None


def _is_perceptron(experiment: Experiment) -> bool:
    return experiment.activations == ("step",)
