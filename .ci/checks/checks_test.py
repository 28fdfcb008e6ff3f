"""Plants each kind of mistake in a small tree, to show that the checks find it."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from alone import compile_faults, files_to_compile
from layers import MAY_INCLUDE, include_faults, table_faults
from type_names import name_faults


class TreeTest(unittest.TestCase):
    def tree(self, files: dict[str, str]) -> Path:
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text + "\n")
        return root


class Layers(TreeTest):
    def test_what_a_row_lists_is_allowed(self) -> None:
        text = '#include "server/net/a.hpp"\n#include <vector>\n#include <openssl/ssl.h>\n'
        text += '#include "common/base/file_descriptor.hpp"'
        self.assertEqual(include_faults(self.tree({"server/net/a.cpp": text})), [])

    def test_anything_else_is_stopped(self) -> None:
        for layer, header in [
            ("server/net", "server/hall/hall.hpp"),
            ("server/net", "server/net/../hall/hall.hpp"),
            ("server/net", "proto/protocol.pb.h"),
            ("server/hall", "server/store/database.hpp"),
            ("common/rules", "fmt/format.h"),
            ("common/text", "filesystem"),
            ("client/ui", "thread"),
            ("client/ui", "SFML/Graphics.hpp"),
            ("client/session", "common/base/file_descriptor.hpp"),
            ("client/session", "common/wire/json.hpp"),
            ("common/wire", "nlohmann/json.hpp"),
            ("client/cli", "unlisted/library.h"),
        ]:
            root = self.tree({f"{layer}/sub/a.hpp": f"#pragma once\n#include <{header}>"})
            self.assertEqual(include_faults(root), [f"{layer}/sub/a.hpp:2: {layer} may not include {header}"])

    def test_a_new_folder_needs_a_row(self) -> None:
        self.assertIn("has no row", include_faults(self.tree({"server/network/a.cpp": ""}))[0])

    def test_portable_code_cannot_reach_a_system_through_another_folder(self) -> None:
        self.assertEqual(table_faults(MAY_INCLUDE), [])
        self.assertIn(
            "common/files must be portable, so its row may not list filesystem",
            table_faults(MAY_INCLUDE | {"common/replay": "common/files"}),
        )


class TypeNames(TreeTest):
    def test_a_second_type_of_a_name_is_found(self) -> None:
        for second in [
            "class Peer final : public Base {",
            "class Peer\n    : public Base {",
            "  enum class Peer : int { A };",
            "struct Outer::Peer {",
            "using Peer = int;",
        ]:
            root = self.tree({"common/a.hpp": "struct Peer {};", "client/b.cpp": second})
            self.assertEqual(name_faults(root), ["Peer names 2 types: client/b.cpp:1, common/a.hpp:1"])

    def test_what_is_not_a_second_type_passes(self) -> None:
        for second in ["class Peer;", "// struct Peer {", "  struct Peer peer{};", "using Peer = a::Peer;"]:
            root = self.tree({"common/a.hpp": "struct Peer {};", "server/b.cpp": second})
            self.assertEqual(name_faults(root), [])

    def test_the_server_and_the_client_are_apart(self) -> None:
        root = self.tree({"server/a.hpp": "struct Peer {};", "client/b.hpp": "struct Peer {};"})
        self.assertEqual(name_faults(root), [])

    def test_a_trivial_name_may_repeat_only_if_nested(self) -> None:
        for text, count in [("  struct State {};", 0), ("struct A::State {};", 0), ("struct State {};", 1)]:
            self.assertEqual(len(name_faults(self.tree({"server/a.hpp": text, "server/b.hpp": text}))), count)


class Alone(TreeTest):
    def build(self, root: Path) -> Path:
        build = root / "build"
        flags = ["-GNinja", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        for command in [["cmake", "-S", str(root), "-B", str(build), *flags], ["ninja", "-C", str(build)]]:
            subprocess.run(command, check=True, capture_output=True)
        return build

    def test_files_that_lean_on_the_unity_build_are_found(self) -> None:
        root = self.tree({
            "CMakeLists.txt": "cmake_minimum_required(VERSION 3.25)\nproject(A CXX)\ninclude_directories(.)\n"
                              "add_library(a common/a/first.cpp common/a/good.cpp common/a/bad.cpp)",
            "common/a/first.hpp": "#pragma once\nstruct First {};",
            "common/a/first.cpp": '#include "common/a/first.hpp"\n#include "common/a/bad.hpp"',
            "common/a/good.cpp": '#include "common/a/first.hpp"\nFirst good;',
            "common/a/bad.hpp": "extern First bad;",
            "common/a/bad.cpp": "First bad;",
        })
        files = files_to_compile(root, self.build(root), ["common"])
        self.assertEqual(list(files), ["common/a/bad.cpp", "common/a/bad.hpp", "common/a/good.cpp"])
        faults = compile_faults(root, files)
        self.assertEqual([fault.split()[0] for fault in faults], ["common/a/bad.cpp", "common/a/bad.hpp"])

    def test_a_precompiled_header_hides_no_missing_include(self) -> None:
        root = self.tree({
            "CMakeLists.txt": "cmake_minimum_required(VERSION 3.25)\nset(CMAKE_CXX_COMPILER clang++-22)\n"
                              "project(A CXX)\ninclude_directories(.)\n"
                              "add_library(a common/a/good.cpp common/a/bare.cpp common/a/short.cpp)",
            "common/rules/ruleset.hpp": "#pragma once\nstruct Slow {};",
            "common/a/good.cpp": '#include "common/rules/ruleset.hpp"\nSlow good;\nstruct Other {};',
            "common/a/bare.cpp": "Slow bare;",
            "common/a/short.cpp": '#include "common/rules/ruleset.hpp"\nOther other;',
        })
        faults = compile_faults(root, files_to_compile(root, self.build(root), ["common/a"]))
        self.assertEqual([fault.split()[0] for fault in faults], ["common/a/bare.cpp", "common/a/short.cpp"])


if __name__ == "__main__":
    unittest.main()
