"""Tiny wheels that stand for a teacher's own packages."""

import zipfile


def make_wheel(folder, name, requires=(), tag="py3-none-any", code="ANSWER = 42"):
    path = folder / f"{name}-1.0-{tag}.whl"
    needs = "".join(f"Requires-Dist: {need}\n" for need in requires)
    about = f"{name}-1.0.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}.py", code)
        archive.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}"
        )
        archive.writestr(
            f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        archive.writestr(f"{about}/RECORD", "")
    return path
