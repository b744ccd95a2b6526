import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages/*,shared}/test/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/rig/setup.ts"],
    // Most tests start a real Pi. The limits only catch hangs: speed is measured in the benchmarks.
    testTimeout: 180_000,
    hookTimeout: 600_000,
    maxWorkers: "100%",
    expect: { poll: { timeout: 60_000 } },
  },
});
