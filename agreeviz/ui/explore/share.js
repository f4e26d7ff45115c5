// The link, with a button that copies it.
export default component(
  class {
    constructor(root) {
      root.className = "av-panel av-tools";
      this.address = element("input", { type: "text", readOnly: true, "aria-label": "The link" });
      this.button = element("button", { type: "button", onclick: () => this.copy() }, "Copy the link");
      root.append(this.address, this.button);
    }

    update() {
      this.addressChanged();
    }

    addressChanged() {
      if (this.address.value === location.href) return;
      this.address.value = location.href;
      this.button.textContent = "Copy the link";
    }

    copy() {
      this.address.select();
      // The newer clipboard interface is not offered over plain HTTP, which is how a class connects.
      this.button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
  },
);
