import { findSwiftShader } from './chromium.ts';
import { withPeers } from './peers.ts';

/** Dawn otherwise rounds timestamps as a browser does. */
export const DAWN_FLAGS = ['disable-dawn-features=timestamp_quantization'];

/** WebGPU under Node: the machine's own GPU, or else the software adapter that comes with Chromium. */
export async function loadDawn(): Promise<GPU> {
  const { create, globals } = await withPeers('The benchmark', ['webgpu'], () => import('webgpu'));
  Object.assign(globalThis, globals);
  const gpu = create(DAWN_FLAGS);
  const software = findSwiftShader();
  if (!software || (await gpu.requestAdapter())) return gpu;
  process.env.VK_ICD_FILENAMES = software;
  return create(DAWN_FLAGS);
}
