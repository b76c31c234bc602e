"""Draw the picture of question 6.6 from its alt text, so that the two agree."""

import re
import tomllib
from pathlib import Path

import matplotlib.pyplot as plt

QUIZ = Path(__file__).parents[1] / "chapters" / "06-hard-margin.quiz.toml"


def main() -> None:
    question = tomllib.loads(QUIZ.read_text(encoding="utf-8"))["question"][5]
    positive, negative = question["alt"].split("negative")
    (level,) = map(int, re.findall(r"x₁ \+ x₂ = (\d)", positive))
    plt.rcParams["font.size"] = 14
    figure, ax = plt.subplots(figsize=(3.6, 3.6), layout="constrained")
    ax.axline((level, 0), slope=-1, color="#1f2933")
    for text, marker, colour in [(positive, "o", "#0072b2"), (negative, "s", "#d55e00")]:
        for name, *digits in re.findall(r"(\w) \((\d), (\d)\)", text):
            x1, x2 = map(int, digits)
            ax.plot(x1, x2, marker, color=colour, markersize=10)
            ax.annotate(name, (x1, x2), (7, 6), textcoords="offset points")
    ax.set(xlim=(-0.5, 5.9), ylim=(-0.5, 5.9), xticks=range(6), yticks=range(6), aspect=1)
    ax.set(xlabel="$x_1$", ylabel="$x_2$")
    ax.grid(color="#dde2e8")
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(QUIZ.with_name(question["picture"]), dpi=200, metadata={"Software": None})


if __name__ == "__main__":
    main()
