//! Evens out the player's frames for a sound device, which takes samples by a clock of its own.

use std::collections::VecDeque;

use aee_runtime::Mixer;

const SAMPLES_PER_MILLISECOND: usize = Mixer::SAMPLE_RATE as usize / 1000;
/// What is kept in hand, so that a late frame does not click.
const RESERVE: usize = 40 * SAMPLES_PER_MILLISECOND;
/// Past this, sound would be heard to lag behind the picture.
const LONGEST: usize = 150 * SAMPLES_PER_MILLISECOND;

#[derive(Default)]
pub(super) struct JitterBuffer {
    samples: VecDeque<i16>,
    is_playing: bool,
}

impl JitterBuffer {
    pub(super) fn push(&mut self, samples: &[i16]) {
        self.samples.extend(samples);
        if self.samples.len() > LONGEST {
            self.samples.drain(..self.samples.len() - RESERVE);
        }
    }

    /// After running dry it gives silence until the reserve is back: one gap, and not a rattle.
    pub(super) fn pop(&mut self, output: &mut [i16]) {
        self.is_playing |= self.samples.len() >= RESERVE;
        let count: usize = if self.is_playing { output.len().min(self.samples.len()) } else { 0 };
        output.fill(0);
        output.iter_mut().zip(self.samples.drain(..count)).for_each(|(out, sample)| *out = sample);
        self.is_playing = count == output.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_frames_come_out_whole_and_in_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut buffer, mut heard, mut made) = (JitterBuffer::default(), Vec::new(), 0);
        let mut next_frame = 0;
        for millisecond in 0..700 {
            if millisecond == next_frame {
                let due = millisecond * SAMPLES_PER_MILLISECOND as i16;
                buffer.push(&(made + 1..=due).collect::<Vec<_>>());
                (made, next_frame) = (due, millisecond + random.i16(1..25));
            }
            if millisecond % 15 == 0 {
                let mut period = [0; 15 * SAMPLES_PER_MILLISECOND];
                buffer.pop(&mut period);
                heard.extend(period);
            }
        }
        let sound: Vec<i16> = heard.into_iter().skip_while(|&sample| sample == 0).collect();
        assert!(sound.len() > 600 * SAMPLES_PER_MILLISECOND);
        assert!(sound.iter().copied().eq(1..=sound.len() as i16));
    }

    #[test]
    fn what_a_stalled_device_missed_is_dropped() {
        let mut buffer = JitterBuffer::default();
        (0..1000).for_each(|frame| buffer.push(&[frame; 441]));
        let mut first = [0];
        buffer.pop(&mut first);
        assert!(first[0] >= 985, "it resumed at frame {}", first[0]);
    }
}
