export const console = {
  log() {
    js.print("log", js.arguments());
  },
};
