"""What a problem says alike on a sheet and in a learning platform."""

from .._utils.words import tr


def notation() -> str:
    """The symbols that every problem takes as known."""
    return tr(
        "Labels are {labels}, the decision function is {function}, and $m$ is the size of the "
        "sample. $R$ is the true risk and {empirical} the empirical risk, under the zero-one loss.",
        labels=r"$y \in \{-1, +1\}$",
        function=r"$f(x) = \langle w, x\rangle + b$",
        empirical=r"$\hat R$",
    )


def worth(marks: int) -> str:
    """So many marks, in words."""
    return tr("1 mark") if marks == 1 else tr("{count} marks", count=marks)
