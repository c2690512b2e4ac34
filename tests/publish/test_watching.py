from litledger.publish.preview.watching import Watcher
from tests.support.previews import eventually


def test_a_folder_that_appears_several_levels_down_calls_for_a_new_watcher(tmp_path):
    with Watcher([tmp_path / "data" / "papers"]) as watcher:
        (tmp_path / "data" / "papers" / "one").mkdir(parents=True)
        changed = eventually(lambda: watcher.wait(1))
        assert changed == {tmp_path / "data"}
        assert watcher.is_outdated(changed)


def test_an_editors_own_files_and_a_built_site_are_no_edits(tmp_path):
    (tmp_path / "papers").mkdir()
    with Watcher([tmp_path / "papers"]) as watcher:
        (tmp_path / "site").mkdir()
        for name in "site/index.html", "notes.txt", "papers/.scan.json.swp", "papers/scan.json~", "papers/scan.json":
            (tmp_path / name).write_bytes(b"x")
        changed = eventually(lambda: watcher.wait(1))
        assert changed == {tmp_path / "papers" / "scan.json"}
        assert not watcher.is_outdated(changed)


def test_a_file_is_still_followed_after_an_editor_has_replaced_it(tmp_path):
    file, draft = tmp_path / "mkdocs.yml", tmp_path / "draft"
    with Watcher([file]) as watcher:
        for text in b"first", b"second":
            draft.write_bytes(text)
            draft.replace(file)
            assert eventually(lambda: watcher.wait(1)) == {file}
