"""A small neural network as LLVM IR. Kernels have only whole numbers, and this needs vectors of fractions.

Each sum is taken in one fixed order, with no fused multiply-add, so every processor gives the same bits.
"""

from collections.abc import Sequence

_ENDING = """
  %rounded = call <{width} x i64> @llvm.fptosi.sat.v{width}i64.v{width}f32(<{width} x float> %sum{last})
  store <{width} x i64> %rounded, ptr %outputs, align 4
  ret i64 0
}}
declare <{width} x i64> @llvm.fptosi.sat.v{width}i64.v{width}f32(<{width} x float>)
"""

# `%weights{n}` points at the layer's biases, which a row of weights for each input follows.
_LAYER = """
  %bias{n} = load <{width} x float>, ptr %weights{n}, align 4
  br label %layer{n}
layer{n}:
  %index{n} = phi i64 [0, %{before}], [%next{n}, %layer{n}]
  %partial{n} = phi <{width} x float> [%bias{n}, %{before}], [%sum{n}, %layer{n}]
  %next{n} = add i64 %index{n}, 1
  %input_at{n} = getelementptr {type}, ptr %inputs{n}, i64 %index{n}
  %raw{n} = load {type}, ptr %input_at{n}, align 4
  %input{n} = {conversion} {type} %raw{n} to float
  %single{n} = insertelement <{width} x float> poison, float %input{n}, i32 0
  %spread{n} = shufflevector <{width} x float> %single{n}, <{width} x float> poison, <{width} x i32> zeroinitializer
  %row_at{n} = getelementptr [{width} x float], ptr %weights{n}, i64 %next{n}
  %row{n} = load <{width} x float>, ptr %row_at{n}, align 4
  %product{n} = fmul <{width} x float> %spread{n}, %row{n}
  %sum{n} = fadd <{width} x float> %partial{n}, %product{n}
  %goes_on{n} = icmp slt i64 %next{n}, {count}
  br i1 %goes_on{n}, label %layer{n}, label %after{n}
after{n}:
"""

_RECTIFIER = """
  %is_positive{n} = fcmp ogt <{width} x float> %sum{n}, zeroinitializer
  %active{n} = select <{width} x i1> %is_positive{n}, <{width} x float> %sum{n}, <{width} x float> zeroinitializer
  store <{width} x float> %active{n}, ptr %inputs{following}, align 4
  %weights{following} = getelementptr [{width} x float], ptr %row_at{n}, i64 1
"""


def dense_network(name: str, widths: Sequence[int]) -> str:
    """A function of four numbers: where the weights are, where the inputs are, how many, and where the outputs go.

    Inputs have 32 bits and outputs 64. `widths` are those of the layers, of which all but the last are rectified.
    """
    parts = [
        f"define internal i64 @{name}(i64 %w, i64 %i, i64 %count, i64 %o) nounwind {{\nentry:",
        "  %weights0 = inttoptr i64 %w to ptr",
        "  %inputs0 = inttoptr i64 %i to ptr",
        "  %outputs = inttoptr i64 %o to ptr",
        *(f"  %inputs{n} = alloca [{width} x float]" for n, width in enumerate(widths[:-1], 1)),
    ]
    last = len(widths) - 1
    for n, width in enumerate(widths):
        if n == 0:
            source = {"before": "entry", "type": "i32", "conversion": "sitofp", "count": "%count"}
        else:
            source = {"before": f"after{n - 1}", "type": "float", "conversion": "bitcast", "count": str(widths[n - 1])}
        parts.append(_LAYER.format(n=n, width=width, **source))
        if n < last:
            parts.append(_RECTIFIER.format(n=n, width=width, following=n + 1))
    return "\n".join([*parts, _ENDING.format(width=widths[last], last=last)])
