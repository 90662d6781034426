// The timeline holds a level for each lane and hop, and the sway's phase at the end of each hop.

const SPEED_LANE = 0u;
const RING_LANE = 1u;
// Sway, rings, bend, glow, colours and camera speed.
const FIRST_DRIVER_LANE = 2u;
const FIRST_BAND_LANE = 8u;

const PHASE_UNITS_PER_TURN = 4294967296.0;
const PHASE_UNITS_PER_RADIAN = PHASE_UNITS_PER_TURN / radians(360.0);

// A word holds one lane's level at two hops in a row, 16 bits each.
var<storage, read_write> levels: array<u32>;
var<storage, read_write> phases: array<u32>;

// Live sound goes round and round a short timeline, of an even number of hops.
fn slotOf(hop: u32) -> u32 {
  return hop % arrayLength(&phases);
}

fn levelWord(hop: u32, lane: u32, laneCount: u32) -> u32 {
  return slotOf(hop) / 2u * laneCount + lane;
}
