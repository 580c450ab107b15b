//! Warnings: faults in shaders that are valid all the same.

rules! {
    lint_rules:

    LintUnsigned "Lint.Unsigned"
        "A container should carry a digest."
        "Direct3D 12 refuses an unsigned shader unless experimental shader models are enabled."
        "Run `dxil sign` on the file.";

    LintWrongDigest "Lint.WrongDigest"
        "A container's digest should match its contents."
        "The file changed after it was signed. Validation does not depend on the digest, but Direct3D 12 checks it \
         and refuses the shader."
        "If the change was meant, run `dxil sign` as the last step of the build. Otherwise the file is damaged: build \
         it again.";

    LintCoherencyLost "Lint.CoherencyLost"
        "A handle should be at least as coherent as the resource that it comes from."
        "Drivers take coherency from the handle's annotation. Where that drops `globallycoherent` or \
         `reordercoherent`, other threads can read stale data, on some GPUs only."
        "Run `dxil finalize --merge-coherency`, or repeat the keyword on every parameter and local variable that the \
         resource passes through.";

    LintCoherencyNotCanonical "Lint.CoherencyNotCanonical"
        "A resource should not be marked both globally coherent and reorder coherent."
        "Global coherency includes reorder coherency, so the second mark adds nothing, and tools that compare the \
         bits can take the pair for a mismatch."
        "Keep only `globallycoherent`, or run `dxil finalize --merge-coherency`.";

    LintUnderstatedRequirement "Lint.UnderstatedRequirement"
        "A shader should declare every feature that its code needs."
        "Direct3D 12 compares only the declared features with the device. With one missing, the shader loads on \
         hardware that cannot run it, and misbehaves there."
        "Check for the named feature in your application before you use the shader, or remove the code that needs it.";
}
