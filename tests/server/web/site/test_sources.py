"""The page's tables against what they mirror: proto/, the game's palette, and the three languages."""

import re

from rig import ROOT, SITE, PageTest, protoc, server_frame

FIELD = re.compile(r"(?:(repeated|optional) )?([\w.]+) (\w+) = (\d+);")
ENUM_VALUE = re.compile(r"^ *(\w+) = (\d+);")


def read_protos():
    """Each message's fields and each enum's values, under its dotted name."""
    messages, enums, scopes = {}, {}, []
    for line in "".join(file.read_text() for file in (ROOT / "proto").glob("*.proto")).splitlines():
        line = line.split("//")[0]
        if opening := re.search(r"(message|enum|oneof) (\w+) \{", line):
            scopes.append(None if opening[1] == "oneof" else opening[2])
        path = ".".join(filter(None, scopes))
        if opening and opening[1] == "message":
            messages[path] = {}
        elif found := FIELD.search(line):
            messages[path][found[3]] = (int(found[4]), found[2], found[1])
        elif found := ENUM_VALUE.search(line):
            enums.setdefault(path, {})[found[1]] = int(found[2])
        if "}" in line:
            scopes.pop()
    return messages, enums


class Sources(PageTest):
    def setUp(self):
        super().setUp()
        self.open()

    def test_the_schema_is_in_step_with_proto(self):
        messages, enums = read_protos()
        schema = self.call("schema.js", "(module) => ({...module})")
        for message, fields in schema["MESSAGES"].items():
            for name, (number, kind, *label) in fields.items():
                real_number, real_kind, real_label = messages[message][name]
                if f"{message}.{real_kind}" in messages.keys() | enums.keys():
                    real_kind = f"{message}.{real_kind}"
                self.assertEqual((number, "bytes" if kind == "text" else kind, label[0] if label else None),
                                 (real_number, "enum" if real_kind in enums else real_kind, real_label), name)
        for enum in ["View", "Phase", "Ending", "Ranking", "Statistic"]:
            words = schema[enum.upper() + "S"]
            self.assertEqual({f"{enum}_{word}".upper(): at for at, word in enumerate(words)}, enums[enum])
        self.assertLessEqual(schema["REFUSALS"].items(), enums["Refusal.Code"].items())
        for enum, name in [("Feature", "FEATURE_RULESETS"), ("Action", "ACTION_HOLD"),
                           ("Mechanics.Rotation", "ROTATION_CLASSIC")]:
            self.assertEqual(schema[name], enums[enum][name])

    def test_the_codec_reads_what_protoc_writes_however_it_is_split(self):
        texts = ['top {mode: MODE_SPRINT entries {name: "小明" score: -5 finished_at_ms: 1798170000123}'
                 ' entries {}}',
                 'snapshot {field: "%s" aim: 7 wall_lead_ms: -3 score: 5000000000 seat: 99}' % ("x" * 200),
                 'chat {text: "unknown to the page"}', "table {followed_seat: 0}",
                 "table {ruleset {statistics: [STATISTIC_TIME, STATISTIC_LINES, 300]}}"]
        stream = list(b"".join(map(server_frame, texts)))
        for step in [1, 7, len(stream)]:
            top, snapshot, chat, followed, unfollowed = self.call("codec.js", """(module, bytes, step) => {
                const decoder = new module.FrameDecoder();
                return JSON.parse(JSON.stringify(bytes.flatMap((_, at) =>
                    at % step ? [] : decoder.feed(Uint8Array.from(bytes.slice(at, at + step))))));
            }""", stream, step)
            first, second = top["top"]["entries"]
            self.assertEqual((first["name"], first["score"]), ("小明", -5))
            self.assertEqual(first["finished_at_ms"], 1798170000123)
            self.assertEqual((second["name"], second["score"], second["bot"]), ("", 0, False))
            board = snapshot["snapshot"]
            self.assertEqual((len(board["field"]), board["score"], board["seat"]), (200, 5000000000, 99))
            self.assertEqual(chat, {})
            self.assertEqual(followed["table"]["followed_seat"], 0)
            self.assertNotIn("followed_seat", unfollowed["table"])
            self.assertEqual(unfollowed["table"]["ruleset"]["statistics"], [3, 0, 300])

    def test_the_codec_writes_what_protoc_reads(self):
        frame = self.call("codec.js", "(module, message) => [...module.frameOf(message)]",
                          {"replay": {"game_id": "ab", "offset": 2 ** 32 - 1}})
        self.assertEqual(frame[0], len(frame) - 1)
        self.assertEqual(protoc("--decode=tenwide.pb.ClientMessage", given=bytes(frame[1:])).split(),
                         b'replay { game_id: "ab" offset: 4294967295 }'.split())

    def test_the_codec_refuses_what_is_not_the_protocol(self):
        for stream in [[0xFF] * 12, [0xFF, 0xFF, 0xFF, 0x7F], [2, 0x0A, 9], [2, 0x08, 1], [1, 0x0B]]:
            self.assertTrue(self.call("codec.js", """(module, bytes) => {
                try { new module.FrameDecoder().feed(Uint8Array.from(bytes)); } catch (error) { return true; }
            }""", stream), stream)

    def test_the_page_gets_the_translations_that_it_uses_and_no_others(self):
        sources = "".join(file.read_text() for file in SITE.glob("*.js")).replace("\\'", "\0")
        used = {text.replace("\0", "'") for text in re.findall(r"\btr(?:Plural)?\(\s*'(.*?)'", sources)}
        used |= {"\x04".join(pair) for pair in re.findall(r"\btrContext\('(.*?)', '(.*?)'", sources)}
        for language in ["zh-Hant", "zh-Hans"]:
            texts = self.call("catalogues.js", "(module, tag) => module.CATALOGUES[tag].texts", language)
            self.assertEqual(texts.keys(), used)
            for english, [chinese] in texts.items():
                self.assertRegex(chinese, "[\u4e00-\u9fff]", english)
                self.assertEqual(chinese.count("{"), english.count("{"), english)

    def test_texts_take_plurals_contexts_and_values_in_any_order(self):
        for language, wanted in [("en", ["1 win", "1,000 wins", "Ready", "2 of 9 still in", "{} new"]),
                                 ("zh-Hant", ["1 勝", "1,000 勝", "已準備", "9 人中剩 2 人", "{} new"])]:
            self.assertEqual(self.call("language.js", """({chooseLanguage, tr, trContext, trPlural}, tag) => {
                chooseLanguage(tag);
                return [trPlural('{} win', '{} wins', 1), trPlural('{} win', '{} wins', 1000),
                        trContext('player', 'Ready'), tr('{} of {} still in', 2, 9), tr('{} new', '{}')];
            }""", language), wanted)

    def test_the_browsers_language_is_matched(self):
        for tags, wanted in [(["zh-TW"], "zh-Hant"), (["zh-HK"], "zh-Hant"), (["fr", "zh"], "zh-Hans"),
                             (["zh-Hans-HK"], "zh-Hans"), (["en-GB", "zh"], "en"), (["de"], "en")]:
            chosen = self.call("language.js", "(module, tags) => module.closestLanguage(tags)", tags)
            self.assertEqual(chosen, wanted)

    def test_the_colours_are_the_games(self):
        theme = set(re.findall(r"rgb\(0x(\w{6})\)", (ROOT / "client/ui/theme.hpp").read_text().lower()))
        used = re.findall(r"--[\w-]+: #(\w{6});", (SITE / "page.css").read_text())
        used += re.findall(r"'#(\w{6})'", (SITE / "paint.js").read_text())
        self.assertGreater(len(used), 20)
        self.assertLessEqual(set(used), theme)
