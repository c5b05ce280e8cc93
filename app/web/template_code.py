"""The Python that Jinja writes for our templates, made more direct. The output is the same."""

from collections import defaultdict
from collections.abc import Callable
from io import StringIO
from itertools import groupby
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from markupsafe import Markup, _escape_inner, escape  # type: ignore[attr-defined]

# By a value's type. Output is only ever joined, so it need not be wrapped as `Markup`, which is most of the cost.
ESCAPES: dict[type, Callable[[Any], str]] = defaultdict(lambda: escape, {str: _escape_inner, int: str, float: str})
ESCAPES[Markup] = Markup.__html__


class DirectCode(CodeGenerator):
    """For an environment that always escapes, and calls nothing that asks for its context."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        self._imported = {found.target for found in node.find_all(nodes.Import) if not found.with_context}
        for found in node.find_all(nodes.FromImport):
            self._imported |= {name if isinstance(name, str) else name[1] for name in found.names}
        # One that is also a variable, or sees the importer's, may not give the same each time.
        self._imported -= {name.name for name in node.find_all(nodes.Name) if name.ctx != "load"}
        if any(found.with_context for found in node.find_all(nodes.FromImport)):
            self._imported.clear()
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import ESCAPES")
        self.writeline("_new_str, _constants = str.__new__, {}")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        """A plain function, so that Python matches up the arguments."""
        names = [argument.name for argument in macro_ref.node.args]
        taken = [f"{name}=missing" for name in names]
        taken += ["*varargs"] * macro_ref.accesses_varargs
        taken += ["caller=undefined(name='caller')"] * macro_ref.accesses_caller
        taken += ["**kwargs"] * macro_ref.accesses_kwargs
        names += ["caller"] * macro_ref.accesses_caller + ["kwargs"] * macro_ref.accesses_kwargs
        names += ["varargs"] * macro_ref.accesses_varargs
        self.write(f"(lambda _body: lambda {', '.join(taken)}: _new_str(Markup, _body({', '.join(names)})))(macro)")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """An imported macro that is given only constants is called once."""
        key = self.temporary_identifier() if not forward_caller and self._is_constant(node, frame) else None
        if key:
            self.write(f"(_constants.get({key!r}) or _constants.setdefault({key!r}, ")
        self.write("(")
        if isinstance(node.node, nodes.Getattr) and hasattr(dict, node.node.attr):
            # A method, even of a list of weapons in which one is called “items”.
            self._look_up(node.node, frame, f"_of.{node.node.attr}")
        else:
            self.visit(node.node, frame)
        code, self.stream = self.stream, (signature := StringIO())
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.stream = code
        self.write(f")({signature.getvalue().removeprefix(', ')})" + ("))" if key else ""))

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Views are dicts. Jinja would try each key as an attribute first, and pay for an exception."""
        self._look_up(node, frame, f"_of[{node.attr!r}]", f"and {node.attr!r} in _of")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """`{{ a if b }}` as a statement, where constants are escaped beforehand and nothing is an `Undefined`."""
        for is_choice, run in groupby(node.nodes, lambda child: isinstance(child, nodes.CondExpr)):
            if not is_choice:
                super().visit_Output(nodes.Output(list(run), lineno=node.lineno), frame)
                continue
            for choice in run:
                assert isinstance(choice, nodes.CondExpr)
                yes, no = ([nodes.Output([a], lineno=a.lineno)] if a else [] for a in (choice.expr1, choice.expr2))
                self.visit_If(nodes.If(choice.test, yes, [], no, lineno=choice.lineno), frame)

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("ESCAPES[type(_out := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")](_out)")

    def _look_up(self, node: nodes.Getattr, frame: Frame, in_a_dict: str, provided: str = "") -> None:
        self.write(f"({in_a_dict} if type(_of := ")
        self.visit(node.node, frame)
        self.write(f") is dict {provided} else environment.getattr(_of, {node.attr!r}))")

    def _is_constant(self, call: nodes.Call, frame: Frame) -> bool:
        macro = call.node.node if isinstance(call.node, nodes.Getattr) else call.node
        if not (isinstance(macro, nodes.Name) and macro.name in self._imported):
            return False
        try:
            nodes.args_as_const(call, frame.eval_ctx)
        except nodes.Impossible:
            return False
        return True
