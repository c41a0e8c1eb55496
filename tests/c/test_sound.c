#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "picogame/sound.h"
#include "properties.h"
#include "unit.h"

enum { SECOND = 345 * PG_SOUND_BLOCK };

static pg_mixer mixer;
static int16_t heard[SECOND];

static int fresh(void **state) {
    (void)state;
    pg_mixer_init(&mixer);
    return 0;
}

static void listen(void) {
    pg_mixer_fill(&mixer, heard, SECOND);
}

static int at(int ms) {
    return ms * PG_SOUND_RATE / 1000;
}

static double hertz(int from_ms, int to_ms) {
    int first = 0, last = 0, rises = 0;
    for (int i = at(from_ms) + 1; i < at(to_ms); i++) {
        if (heard[i - 1] < 0 && heard[i] >= 0) {
            first = rises++ ? first : i;
            last = i;
        }
    }
    return rises < 2 ? 0 : (rises - 1.0) * PG_SOUND_RATE / (last - first);
}

static int peak(int from_ms, int to_ms) {
    int most = 0;
    for (int i = at(from_ms); i < at(to_ms); i++) {
        most = pg_max(most, abs(heard[i]));
    }
    return most;
}

static void play(pg_sound sound) {
    sound.volume = sound.volume ? sound.volume : 128;
    pg_mixer_play(&mixer, 0, &sound);
}

static void every_wave_is_in_tune_and_has_no_offset(void **state) {
    for (int wave = PG_WAVE_SQUARE; wave <= PG_WAVE_SINE; wave++) {
        for (int key = 28; key < 110; key += 7) {
            fresh(state);
            play((pg_sound){.tone.wave = (uint8_t)wave, .pitch = PG_NOTE(key) + 100});
            listen();
            double wanted = 440 * pow(2, (key + 100 / 256.0 - 69) / 12), sum = 0;
            assert_float_equal(hertz(10, 1000), wanted, wanted / 1000);
            assert_in_range(peak(10, 1000), 16000, 16400);
            for (int i = 0; i < SECOND; i++) {
                sum += heard[i];
            }
            assert_float_equal(sum / SECOND, 0, 200);
        }
    }
}

static void the_envelope_keeps_its_times(void **state) {
    (void)state;
    play((pg_sound){.tone = {.attack_ms = 100, .decay_ms = 200, .sustain = 128, .release_ms = 200},
                    .pitch = PG_NOTE(96),
                    .ms = 600});
    listen();
    static const int times[] = {50, 100, 200, 300, 590, 700, 810};
    static const int levels[] = {8192, 16384, 12288, 8192, 8192, 4096, 0};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        assert_float_equal(peak(times[i] - 1, times[i] + 1), levels[i], 400);
    }
    assert_int_equal(pg_mixer_playing(&mixer), 0);
}

static void a_slide_ends_and_a_wobble_repeats(void **state) {
    play((pg_sound){.tone = {.bend_ms = 400, .slide = 12 * PG_UNIT}, .pitch = PG_NOTE(69)});
    listen();
    assert_float_equal(hertz(180, 220), 622, 8);
    assert_float_equal(hertz(410, 1000), 880, 1);
    fresh(state);
    play((pg_sound){.tone = {.bend_ms = 400, .wobble = 12 * PG_UNIT, .repeats = true},
                    .pitch = PG_NOTE(69)});
    listen();
    assert_float_equal(hertz(490, 510), 880, 15);
    assert_float_equal(hertz(690, 710), 220, 5);
}

static void samples_play_at_their_own_rate(void **state) {
    static uint8_t bytes[1 + 2 * 4000];
    for (int bits = 8; bits <= 16; bits += 8) {
        for (uint32_t rate = 8000; rate <= PG_SAMPLE_RATE_MAX; rate += 22000) {
            for (int i = 0; i < 4000 * bits / 8; i++) {
                bool high = i / (bits / 8) % 40 < 20;
                bytes[1 + i] = (uint8_t)((high ? 0x40 : 0xC0) ^ (bits == 8 ? 0x80 : 0));
            }
            pg_sample sample = {bytes + 1, 4000U * bits / 8, rate, (uint8_t)bits, false};
            fresh(state);
            play((pg_sound){.sample = &sample, .volume = PG_UNIT});
            listen();
            int ms = 4000 * 1000 / (int)rate;
            assert_float_equal(hertz(3, ms - 1), rate / 40.0, rate / 20000.0);
            assert_float_equal(peak(ms - 3, ms - 1), 0x4000, 0x80);
            assert_int_equal(peak(ms + 2, 1000), 0);
            assert_int_equal(pg_mixer_playing(&mixer), 0);
        }
    }
}

static void a_loud_sum_is_cut_and_does_not_wrap(void **state) {
    (void)state;
    for (int i = 0; i < PG_VOICES; i++) {
        pg_sound loud = {.pitch = PG_NOTE(69), .volume = PG_UNIT};
        assert_int_equal(pg_mixer_play(&mixer, PG_ANY_VOICE, &loud), PG_VOICES - 1 - i);
    }
    listen();
    assert_float_equal(hertz(10, 1000), 440, 1);
    assert_int_equal(peak(10, 1000), 32768);
    pg_mixer_release(&mixer, 3);
    listen();
    assert_int_equal(pg_mixer_play(&mixer, PG_ANY_VOICE, &(pg_sound){0}), 3);
}

static void nothing_clicks_and_the_pin_comes_to_rest(void **state) {
    (void)state;
    uint16_t levels[4 * PG_SOUND_BLOCK];
    int last = 0, highest = 0;
    bool moving = true;
    for (int turn = 0; turn < 20; turn++) {
        if (turn == 2 || turn == 6) {
            play((pg_sound){.tone.wave = PG_WAVE_SINE, .pitch = PG_NOTE(45 + turn)});
        } else if (turn == 9) {
            pg_mixer_steer(&mixer, 0, PG_NOTE(40), 20);
        } else if (turn == 14) {
            pg_mixer_stop(&mixer);
        }
        moving = pg_mixer_fill_levels(&mixer, levels, sizeof levels / sizeof *levels);
        for (size_t i = 0; i < sizeof levels / sizeof *levels; last = levels[i++]) {
            assert_in_range(abs(levels[i] - last), 0, 18);
            highest = pg_max(highest, levels[i]);
        }
    }
    assert_in_range(highest, 760, 770);
    assert_int_equal(last, 0);
    assert_false(moving);
}

// clang-format off
static const uint8_t tune[] = {
    PG_SONG_FORMAT, 1, PG_WAVE_SINE, [18] =
    PG_SONG_TEMPO, 0x86, 0x8D, 0x20, PG_SONG_TONE, 127, // 100 ms
    69, 1, PG_SONG_WAIT, 2,
    PG_SONG_LOOP, 0, PG_SONG_TEMPO, 0x83, 0x86, 0x50, // 50 ms
    81, 4, PG_SONG_WAIT, 6};
// clang-format on

static void a_song_keeps_time_and_returns_to_its_loop(void **state) {
    (void)state;
    pg_song song = {tune, sizeof tune, NULL};
    assert_int_equal(pg_mixer_play_song(&mixer, &song, true), PG_OK);
    listen();
    assert_float_equal(hertz(5, 95), 440, 1);
    assert_int_equal(peak(106, 195), 0);
    for (int start = 200; start < 800; start += 300) {
        assert_float_equal(hertz(start + 5, start + 195), 880, 1);
        assert_int_equal(peak(start + 206, start + 295), 0);
    }
    assert_int_equal(pg_mixer_playing(&mixer), 1 << PG_VOICES);
    assert_int_equal(pg_mixer_play_song(&mixer, &(pg_song){tune + 2, 9, NULL}, true), PG_ERR_RANGE);

    pg_mixer_play_song(&mixer, &song, false);
    play((pg_sound){.pitch = PG_NOTE(57)});
    listen();
    assert_float_equal(hertz(5, 1000), 220, 1);
    assert_true(peak(250, 350) > 22000);
    assert_int_equal(pg_mixer_playing(&mixer), 1);
}

static void no_bytes_do_harm(void **state) {
    (void)state;
    assert_true(seeds_pass(check_mixer, 500, 700));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_wave_is_in_tune_and_has_no_offset, fresh),
        cmocka_unit_test_setup(the_envelope_keeps_its_times, fresh),
        cmocka_unit_test_setup(a_slide_ends_and_a_wobble_repeats, fresh),
        cmocka_unit_test_setup(samples_play_at_their_own_rate, fresh),
        cmocka_unit_test_setup(a_loud_sum_is_cut_and_does_not_wrap, fresh),
        cmocka_unit_test_setup(nothing_clicks_and_the_pin_comes_to_rest, fresh),
        cmocka_unit_test_setup(a_song_keeps_time_and_returns_to_its_loop, fresh),
        cmocka_unit_test(no_bytes_do_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
