"""The bits of a mask, in compiled code by one instruction of the processor."""

from collections.abc import Callable
from typing import Any

from spieltisch.compiling.jit import COMPILES

__all__ = ["count", "highest", "lowest"]


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Callable[[int], int]], Callable[[int], int]]:
    """Has compiled code use what `emit` writes for LLVM in place of the function's body."""

    def register(function: Callable[[int], int]) -> Callable[[int], int]:
        if COMPILES:
            from numba import extending, types

            def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                return emit(builder, context.cast(builder, arguments[0], signature.args[0], types.int64))

            hooks: Any = extending
            hooks.type_callable(function)(lambda context: lambda mask: types.int64)
            hooks.lower_builtin(function, types.Integer)(lower)
        return function

    return register


def _false() -> Any:
    from llvmlite import ir  # type: ignore[import-untyped]

    return ir.IntType(1)(0)


@_instruction(lambda builder, word: builder.ctpop(word))
def count(mask: int) -> int:
    return int(mask).bit_count()


@_instruction(lambda builder, word: builder.cttz(word, _false()))
def lowest(mask: int) -> int:
    """The position of the lowest bit of a mask that has one."""
    return int(mask & -mask).bit_length() - 1


@_instruction(lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, _false())))
def highest(mask: int) -> int:
    return int(mask).bit_length() - 1
