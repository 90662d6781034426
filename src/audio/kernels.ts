import energy from '../../wgsl/audio/energy.wgsl';
import fft from '../../wgsl/audio/fft.wgsl';
import onsets from '../../wgsl/audio/onsets.wgsl';
import { createKernel, type Kernel } from '../gpu/pipeline.ts';

/** The kernels that turn samples into features. They serve every song and sample rate. */
export type AnalysisKernels = Record<
  'firstStep' | 'middleStep' | 'lastStep' | 'meanSquare' | 'bandEnergy' | 'onsetStrength',
  Kernel
>;

const compiled = new WeakMap<GPUDevice, Promise<AnalysisKernels>>();

async function compile(device: GPUDevice): Promise<AnalysisKernels> {
  const [firstStep, middleStep, lastStep, meanSquare, bandEnergy, onsetStrength] =
    await Promise.all([
      createKernel(device, fft, 'firstStep'),
      createKernel(device, fft, 'middleStep'),
      createKernel(device, fft, 'lastStep'),
      createKernel(device, energy, 'meanSquare'),
      createKernel(device, energy, 'bandEnergy'),
      createKernel(device, onsets, 'onsetStrength'),
    ]);
  return { firstStep, middleStep, lastStep, meanSquare, bandEnergy, onsetStrength };
}

/** Compiled once a device: compiling takes longer than analysing a song. */
export function analysisKernels(device: GPUDevice): Promise<AnalysisKernels> {
  const kernels = compiled.get(device) ?? compile(device);
  compiled.set(device, kernels);
  return kernels;
}
