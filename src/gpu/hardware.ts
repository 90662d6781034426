// Their GPUs draw straight to memory, and snap corners to 1/256 pixel as Direct3D demands.
const DESKTOP_VENDORS = ['amd', 'intel', 'nvidia'];

/** What matters to the passes about a device, and that its limits do not say. */
export interface Hardware {
  /** In pixels: how far the rasteriser may move a corner, rounding in the shaders included. */
  snapMargin: number;
  /** In pixels: how far from a sample it may take that sample's depth, when there are several. */
  depthSpread: number;
  /** False for a GPU that draws in tiles, where a clear is free and keeping old pixels is not. */
  clearsCost: boolean;
  /** How many workgroups keep it busy. Kernels loop over whatever is left. */
  workgroups: number;
}

export function hardwareOf({ adapterInfo }: GPUDevice): Hardware {
  const isDesktop = DESKTOP_VENDORS.includes(adapterInfo.vendor);
  const isSoftware = adapterInfo.isFallbackAdapter;
  return {
    // Vulkan and Metal allow snapping to 1/16 pixel. Half a step, and 0.006 for rounding.
    snapMargin: isDesktop ? 0.008 : 0.04,
    // SwiftShader mirrors the sample's place in its pixel.
    depthSpread: isDesktop ? 0 : 0.75,
    clearsCost: isDesktop,
    // In software, a thread with nothing to do takes as long as one with work.
    workgroups: isSoftware ? 16 : 16_384,
  };
}
