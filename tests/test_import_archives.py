import pytest
from exports import android, zipped

from graphbrain import InvalidInputError
from graphbrain.importers import archives, read


def test_an_archive_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_UNPACKED", 1_000_000)
    files = {"_chat.txt": android("Ana: hi"), "video.mp4": "0" * 2_000_000}
    assert [m.text for m in read(zipped(tmp_path / "media.zip", files), timezone="UTC")] == ["hi"]
    with pytest.raises(InvalidInputError, match="more than the limit of 1 MB"):
        read(zipped(tmp_path / "big.zip", {"_chat.txt": android("Ana: hi") * 40_000}))


def test_an_archive_that_understates_its_size_is_not_read_beyond_it(tmp_path):
    path = zipped(tmp_path / "chat.zip", {"_chat.txt": android("Ana: hi") * 40_000})
    data = bytearray(path.read_bytes())
    size = data.rindex(b"PK\1\2") + 24
    data[size : size + 4] = (100).to_bytes(4, "little")
    path.write_bytes(data)
    with pytest.raises(InvalidInputError, match="damaged"):
        read(path)


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"photo.jpg": "x"}, "holds no export"),
        ({"a.csv": "x", "b.csv": "x"}, "one at a time"),
        ({"[Content_Types].xml": "x"}, "save it as CSV"),
    ],
)
def test_an_archive_with_no_single_export_is_explained(tmp_path, files, error):
    with pytest.raises(InvalidInputError, match=error):
        read(zipped(tmp_path / "some.zip", files))
