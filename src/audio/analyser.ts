import energy from '../../wgsl/audio/energy.wgsl';
import fft from '../../wgsl/audio/fft.wgsl';
import onsets from '../../wgsl/audio/onsets.wgsl';
import { createStaging, createStorage, readThrough, uploadStorage } from '../gpu/buffers.ts';
import { dispatch, type Kernel } from '../gpu/pipeline.ts';
import { Uniform } from '../gpu/struct.ts';
import { frameSong, hertzOfKey, logBands, type Band, type Framing } from './framing.ts';
import type { AnalysisKernels } from './kernels.ts';
import type { Song } from './song.ts';
import { edgeTable, twiddleTable, windowTable } from './tables.ts';
import { SampleUpload } from './upload.ts';

const { LEAD_ROWS, FIRST_BAND_COLUMN, POINTS_PER_THREAD, FFT_WORKGROUP } = fft.constants;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

function semitoneBands(): Band[] {
  const { FIRST_KEY, SEMITONES } = onsets.constants;
  const lowHz = hertzOfKey(FIRST_KEY - 0.5);
  return logBands({ bands: SEMITONES, lowHz, highHz: hertzOfKey(FIRST_KEY + SEMITONES - 0.5) });
}

/** How many hops of `song` make about `points` FFT points: a stretch of fixed cost and memory. */
export function hopsForPoints(song: Song, points: number): number {
  const { fftSize, hopCount } = frameSong(song);
  const hops = Math.ceil(points / (fftSize * Math.ceil(song.channelCount / 2)));
  return Math.min(hops, hopCount);
}

/** Measures any stretch of a song on the GPU: mean square, band energies and onset strength. */
export class Analyser {
  /** The last stretch measured: the table that wgsl/audio/stretch.wgsl describes. */
  readonly features: GPUBuffer;
  readonly stretch: Uniform;
  readonly buffers: GPUBuffer[];
  private readonly framing: Framing;
  private readonly columnStride: number;
  private readonly upload: SampleUpload;
  private readonly samples: GPUBuffer;
  private readonly steps: ((pass: GPUComputePassEncoder, rows: number) => void)[];
  private readonly idleStaging = new Set<GPUBuffer>();
  private hops = 0;

  /** `bands` become the columns from FIRST_BAND_COLUMN on. */
  constructor(
    private readonly device: GPUDevice,
    kernels: AnalysisKernels,
    private readonly song: Song,
    bands: Band[],
    private readonly stretchHops: number,
  ) {
    const framing = (this.framing = frameSong(song));
    const { hopLength, windowLength, fftSize } = framing;
    const { channelCount, sampleRate } = song;
    const columnStride = (this.columnStride = stretchHops + LEAD_ROWS);
    const channelStride = this.samplesInRows(columnStride);
    const pairs = Math.ceil(channelCount / 2);
    const allBands = [...bands, ...semitoneBands()];

    const floats = (label: string, count: number): GPUBuffer =>
      createStorage(device, `audio ${label}`, count * FLOAT_BYTES);
    this.upload = new SampleUpload(device, song, channelStride);
    this.samples = floats('samples', channelStride * channelCount);
    this.features = floats('features', columnStride * (FIRST_BAND_COLUMN + allBands.length));
    this.stretch = new Uniform(device, 'audio stretch', fft.structs.Stretch).write({
      ...{ hopLength, windowLength, fftSize, channelCount, channelStride, columnStride },
      semitoneColumn: FIRST_BAND_COLUMN + bands.length,
    });
    const resources = {
      stretch: this.stretch.buffer,
      samples: this.samples,
      features: this.features,
      points: floats('FFT points', 2 * columnStride * pairs * fftSize),
      powers: floats('FFT powers', columnStride * pairs * fftSize),
      window: uploadStorage(device, 'audio window', windowTable(framing, channelCount)),
      twiddles: uploadStorage(device, 'audio twiddles', twiddleTable(framing)),
      bandEdges: uploadStorage(device, 'audio bands', edgeTable(allBands, framing, sampleRate)),
    };
    this.buffers = [...Object.values(resources), ...this.upload.buffers];

    this.steps = [];
    for (let blockSize = fftSize; blockSize > 1; blockSize /= POINTS_PER_THREAD) {
      const later = blockSize > POINTS_PER_THREAD ? kernels.middleStep : kernels.lastStep;
      const kernel = blockSize === fftSize ? kernels.firstStep : later;
      const step = new Uniform(device, 'audio FFT step', fft.structs.Step).write({ blockSize });
      const group = kernel.bind({ ...resources, fftStep: step.buffer });
      this.buffers.push(step.buffer);
      this.steps.push((pass, rows) => {
        pass.setPipeline(kernel.pipeline);
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(fftSize / POINTS_PER_THREAD / FFT_WORKGROUP, rows, pairs);
      });
    }
    const overRows = (kernel: Kernel, columns = 1): void => {
      const group = kernel.bind(resources);
      this.steps.push((pass, rows) =>
        dispatch(pass, kernel, group, Math.ceil(rows / energy.constants.ROW_WORKGROUP), columns),
      );
    };
    overRows(kernels.meanSquare);
    overRows(kernels.bandEnergy, allBands.length);
    overRows(kernels.onsetStrength);
  }

  /** Submits the stretch that starts at `firstHop`. Calls must not overlap. */
  async measure(firstHop: number): Promise<void> {
    const { hopLength, windowLength, hopCount } = this.framing;
    const hops = Math.min(this.stretchHops, hopCount - firstHop);
    const rowCount = hops + LEAD_ROWS;
    const firstRowStart = (firstHop - LEAD_ROWS) * hopLength;
    const from = firstRowStart - (windowLength - hopLength) / 2;
    const staged = await this.upload.stage(from, from + this.samplesInRows(rowCount));

    this.hops = hops;
    this.stretch.write({ rowCount, samplesLeft: this.song.length - firstRowStart });
    const encoder = this.device.createCommandEncoder({ label: 'audio analysis' });
    encoder.copyBufferToBuffer(staged, 0, this.samples, 0, staged.size);
    const pass = encoder.beginComputePass({ label: 'audio analysis' });
    for (const step of this.steps) step(pass, rowCount);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  /** Fills a column of the last stretch with values made on the CPU. */
  writeColumn(column: number, values: Float32Array<ArrayBuffer>): void {
    const offset = (column * this.columnStride + LEAD_ROWS) * FLOAT_BYTES;
    this.device.queue.writeBuffer(this.features, offset, values);
  }

  /** The first `count` columns of the last stretch. The next may be measured without waiting. */
  async readColumns(count: number): Promise<Float32Array[]> {
    const { columnStride, hops } = this;
    const size = count * columnStride * FLOAT_BYTES;
    const staging = this.stagingOf(size);
    const table = await readThrough(this.device, staging, (encoder) =>
      encoder.copyBufferToBuffer(this.features, 0, staging, 0, size),
    );
    this.idleStaging.add(staging);
    return Array.from(
      { length: count },
      (_, column) =>
        new Float32Array(table, (column * columnStride + LEAD_ROWS) * FLOAT_BYTES, hops),
    );
  }

  destroy(): void {
    for (const buffer of this.buffers) buffer.destroy();
  }

  private stagingOf(size: number): GPUBuffer {
    const idle = [...this.idleStaging].find((buffer) => buffer.size === size);
    if (idle && this.idleStaging.delete(idle)) return idle;
    const staging = createStaging(this.device, this.features.label, size);
    this.buffers.push(staging);
    return staging;
  }

  private samplesInRows(rows: number): number {
    return (rows - 1) * this.framing.hopLength + this.framing.windowLength;
  }
}
