// The player, reporting the user's step and probe to Python.
export default component(
  class extends Player {
    constructor(root, channel) {
      super(root, (event) => channel.send(event, event.type));
    }
  },
);
