"""A small writer of ONNX graphs, whose weights go to disk as they come."""

from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper

_CONTRIBUTED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"}
_OPSETS = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
_IR_VERSION = 8
_PAGE = 65536  # Weights that start on a page can be mapped, on every system, and not copied.
_SMALL = 1024  # Shapes and axes must stay in the graph, where shape inference can read them.


class Graph:
    """Values are named by strings: each method returns the name of what it made."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._graph = onnx.GraphProto(name="whisper")
        self._names = (f"v{number}" for number in count())

    def input(self, name: str, dtype: type[np.generic], *shape: int | str) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, value: str) -> None:
        self._graph.output.append(
            helper.make_tensor_value_info(value, onnx.TensorProto.FLOAT, None)
        )

    def constant(self, array: NDArray[Any]) -> str:
        name = next(self._names)
        if array.nbytes < _SMALL:
            self._graph.initializer.append(onnx.numpy_helper.from_array(array, name))
            return name
        offset = self._weights.seek(-self._weights.tell() % _PAGE, 1)
        self._weights.write(np.ascontiguousarray(array).data)
        tensor = self._graph.initializer.add(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
        )
        place = {
            "location": Path(self._weights.name).name,
            "offset": offset,
            "length": array.nbytes,
        }
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, dtype=np.int64))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, results: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        """Add an operator that has several results."""
        names = [next(self._names) for _ in range(results)]
        domain = "com.microsoft" if kind in _CONTRIBUTED else ""
        self._graph.node.append(helper.make_node(kind, inputs, names, domain=domain, **attributes))
        return names

    def save(self, file: Path) -> None:
        model = helper.make_model(self._graph, opset_imports=_OPSETS, ir_version=_IR_VERSION)
        file.write_bytes(model.SerializeToString())
