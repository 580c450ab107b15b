; A compute shader in LLVM's DirectX dialect, with every kind of root signature element.
target triple = "dxil-pc-shadermodel6.6-compute"

@counts.name = private constant [7 x i8] c"counts\00"
@weights.name = private constant [8 x i8] c"weights\00"

define internal i32 @total(i32 %value) {
  %sum = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %value)
  ret i32 %sum
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %counts = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @counts.name)
  %weights = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 2, i32 1, ptr @weights.name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %sum = call i32 @total(i32 %id)
  %slot = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %counts, i32 %id)
  store i32 %sum, ptr %slot
  ret void
}

!dx.valver = !{!0}
!dx.rootsignatures = !{!1}

!0 = !{i32 1, i32 8}
!1 = !{ptr @main, !2, i32 2}
!2 = !{!3, !4, !5, !6, !8}
!3 = !{!"RootFlags", i32 1}
!4 = !{!"RootConstants", i32 0, i32 1, i32 2, i32 4}
!5 = !{!"RootUAV", i32 0, i32 0, i32 0, i32 2}
!6 = !{!"DescriptorTable", i32 0, !7}
!7 = !{!"SRV", i32 2, i32 0, i32 0, i32 -1, i32 8}
!8 = !{!"StaticSampler", i32 85, i32 1, i32 2, i32 3, float 5.000000e-01, i32 16, i32 4, i32 2, float 1.000000e+00, float 8.000000e+00, i32 3, i32 5, i32 0, i32 0}
