"""For picogame_synth and picogame_audio: files and asset modules, made fit for a mixer."""

import picogame_audioout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def play(mixer: "Any", voices: "Any", asset: "Any", loop: bool) -> None:
    """On the first of `voices`. Music has more than one, for a song on CircuitPython."""
    if picogame_audioout.SILENT:
        return
    if not hasattr(asset, "TRACKS"):
        voices[0].play(_sample(mixer, asset), loop=loop)
    elif len(voices) == 1:
        raise ValueError("a song is played by music()")
    elif picogame_audioout.engine:
        voices[0].play(asset, loop=loop)
    else:
        import picogame_tracks

        picogame_tracks.play(voices, mixer.sample_rate, asset, loop)


def from_file(mixer: "Any", path: str) -> "Any":
    import picogame_wav

    if picogame_audioout.engine:
        return picogame_audioout.engine.RawSample(*picogame_wav.read(path))
    return picogame_wav.opened(path, mixer.sample_rate, mixer.channel_count, mixer.bits_per_sample)


def _sample(mixer: "Any", asset: "Any") -> "Any":
    """What had to be read or converted is kept in the module, for the next time."""
    sample = getattr(asset, "sample", None)
    if sample:
        return sample
    if hasattr(asset, "FILE"):
        sample = from_file(mixer, asset.FILE)
        if type(sample).__name__ == "WaveFile":
            return sample  # it streams, and so cannot be on two voices at once
    elif picogame_audioout.engine:
        return asset
    elif (mixer.sample_rate, mixer.bits_per_sample, asset.BITS) == (asset.RATE, 16, 16):
        import audiocore

        sample = audiocore.RawSample(memoryview(asset.SAMPLES).cast("h"), sample_rate=asset.RATE)
    else:
        import picogame_wav

        wanted = mixer.sample_rate, mixer.channel_count, mixer.bits_per_sample
        sample = picogame_wav.fitted(asset.SAMPLES, asset.RATE, asset.BITS, *wanted)
    asset.sample = sample
    return sample
