"""Every public function shows an example in `help()`, and the example runs as it is pasted."""

import doctest
import inspect

import pytest

import gop_core
import gop_core.io
from gop_core.easel import frames

PUBLIC = {"frames": frames} | {
    name: getattr(package, name)
    for package in (gop_core, gop_core.io)
    for name in package.__all__
    if inspect.isfunction(inspect.unwrap(getattr(package, name)))
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs_by_itself(name, tmp_path, monkeypatch):
    """With no names but those that it imports, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc(PUBLIC[name])
    example = doctest.DocTestParser().get_doctest(text, {}, name, None, None)
    assert any(f"{name}(" in line.source for line in example.examples), "no example calls it"
    report = []
    assert not doctest.DocTestRunner(verbose=False).run(example, out=report.append).failed, "".join(
        report
    )
