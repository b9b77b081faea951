"""Which files of a statement go into a package."""

TEX = rb"""\problemname{Sum}
$k \le \sqrt{n}$, and $\frac{n}{2}$ is 50\% \includegraphics[width=2cm]{../figures/a.png}
A line\\% a hint: \input{editorial}
\iffalse \input{editorial} \fi \fig{by-macro.png} \emph{editorial}
\input{parts/limits} \illustration{0.3}{lost.jpg}{A picture}
\lstinputlisting{../solution.cpp} \input{notes.md} \input{../../../diary}
"""


def test_statement_goes_in_with_what_it_names_and_nothing_else(space):
    space.problem().write("diary", "mine")
    files = {
        "README.md": "The trick is to add.",
        "figures/a.png": "a",
        "figures/answer.png": "trick",
        "statement/problem.en.tex": TEX,
        "statement/editorial.tex": "The trick is to add.",
        "statement/parts/limits.tex": r"\graphicspath{{img/}} \includegraphics{b}",
        "statement/img/b.png": "b",
        "statement/by-macro.png": "c",
        "statement/attachments/tool.py": "",
    }
    for name, content in files.items():
        space.write(f"problems/sum/{name}", content)
    (space.root / "problems/sum/statement/notes.md").symlink_to("../README.md")
    (space.root / "testdata/sum/README.md").symlink_to("../../problems/sum/README.md")
    space.write("testdata/sum/validator.py", "")
    space.write("testdata/sum/old.zip", bytes(2**21))

    said = space.judge("export", "sum", "out").expect(0, "it needs a problem.pdf")
    said.expect(0, "editorial.tex, notes.md", "names lost.jpg", "names ../../../diary")
    package = {name[4:]: text for name, text in space.files().items() if name.startswith("out/")}
    judging = "data/", "submissions/", "input_validators/", "problem.yaml", ".timelimit"
    assert {name for name in package if package[name] and not name.startswith(judging)} == {
        "problem_statement/problem.en.tex",
        "problem_statement/parts/limits.tex",
        "problem_statement/img/b.png",
        "problem_statement/by-macro.png",
        "figures/a.png",
    }
    assert package["problem_statement/problem.en.tex"] == TEX
    assert "attachments/tool.py" in package
    assert not any(b"trick" in text for text in package.values() if text)
    said.expect(0, "each helper has a copy of testdata/sum/old.zip")


def test_domjudge_gets_a_page_under_the_name_that_it_reads(space):
    space.problem().write("problems/sum/statement/problem.en.html", '50% <img src="a.png">')
    space.write("problems/sum/statement/a.png", "a")
    said = space.judge("export", "sum", "out").expect(0, "Kattis gets a stub")
    assert "gets no statement" not in said.out
    assert b"img" in space.read("out/problem_statement/problem.html")
    assert space.read("out/problem_statement/a.png") == b"a"
