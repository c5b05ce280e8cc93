"""What is compressed, and that its size does not follow from its content alone."""

import gzip

from tests.support.clients import PATIENCE, bearer, command

SAMPLES = 12


def test_a_page_is_gzipped_with_padding_of_a_random_length_and_a_static_file_with_none(site, gm):
    pages = [site.http.get(gm.page, headers=bearer(gm.token)) for _ in range(SAMPLES)]
    assert {page.headers["content-encoding"] for page in pages} == {"gzip"}
    assert len({len(page.headers["x-padding"]) for page in pages}) > SAMPLES / 2
    script = site.http.get(pages[0].text.split('<script type="module" src="')[1].split("/js/")[0] + "/js/core/page.js")
    assert (script.headers["content-encoding"], "x-padding" in script.headers) == ("gzip", False)


def test_a_large_frame_is_gzipped_alone_and_padded_and_a_small_one_is_left_as_it_is(site, gm):
    with gm.page_socket() as plain:
        whole = plain.first["html"]
    sizes = set()
    for _ in range(SAMPLES):
        with site.connect(f"{gm.page}/socket?encoding=gzip", bearer(gm.token)) as socket:
            frame = socket.recv(PATIENCE)
            assert (gzip.decompress(frame).decode(), socket.protocol.extensions) == (whole, [])
            sizes.add(len(frame))
    assert (len(sizes) > SAMPLES / 2, max(sizes) < len(whole) / 3) == (True, True)
    with site.connect(f"{gm.page}/socket?encoding=gzip", bearer(gm.token)) as socket:
        socket.recv(PATIENCE)
        gm.post(command("say", text="Hello"))
        assert "Hello" in socket.recv(PATIENCE)
