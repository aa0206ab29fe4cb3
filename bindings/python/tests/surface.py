"""Lists the package's public names and signatures."""

import inspect

import wayfare


def describe(name, value):
    print(f"{name}{inspect.signature(value) if inspect.isfunction(value) or inspect.ismethod(value) else ''}")


for name in wayfare.__all__:
    value = getattr(wayfare, name)
    describe(name, value)
    if inspect.isclass(value):
        ours = [kind for kind in value.__mro__ if kind.__module__.startswith("wayfare")]
        members = {member for kind in ours for member in [*vars(kind), *inspect.get_annotations(kind)]}
        for member in sorted(members):
            if not member.startswith("_"):
                describe(f"{name}.{member}", getattr(value, member, None))
