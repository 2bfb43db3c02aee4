const PAUSE_MS = 60;

/** Runs `work` after a pause in the calls, and never twice at once. */
export function afterPause(work, pause = PAUSE_MS) {
  let timer;
  let isRunning = false;
  let isWanted = false;
  async function run() {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await work();
    } finally {
      isRunning = false;
      if (isWanted) run();
    }
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, pause);
  };
}
