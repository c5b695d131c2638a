import pytest

from support.running import bookshelf


@pytest.mark.parametrize(
    ("arguments", "code", "shown"),
    [
        (["gulls settled, on the roof"], 0, "small difference: “gulls” where the book has “Gulls”"),
        (["gulls settled, on the roof", "--verbatim"], 1, "“settled, on” where the book has"),
        (["Gulls settled on the roof (Tolliver)", "--verbatim"], 0, "citation right"),
        (["The pilot was ... able to land"], 1, "negation: “...” where the book has “not”"),
        (["On the customs roof the gulls were waiting"], 1, "which do not confirm it"),
        (["both have been used in burglaries"], 0, "pp. 2–3"),
    ],
)
def test_verify(sample_library, arguments, code, shown):
    done = bookshelf(sample_library, "verify", *arguments)
    assert done.returncode == code
    assert shown in done.stdout
