// The link, with a button that copies it. It is the page's address, unless Python gives another.
export default component(
  class {
    constructor(root) {
      root.className = "av-panel av-tools";
      this.address = element("input", { type: "text", readOnly: true, "aria-label": "The link" });
      this.button = element("button", { type: "button", onclick: () => this.copy() }, "Copy the link");
      root.append(this.address, this.button);
    }

    update({ link }) {
      this.link = link;
      this.addressChanged();
    }

    addressChanged() {
      const address = this.link ? new URL(`?link=${this.link}`, location.href).href : location.href;
      if (this.address.value === address) return;
      this.address.value = address;
      this.button.textContent = "Copy the link";
    }

    copy() {
      this.address.select();
      // The newer clipboard interface is not offered over plain HTTP, which is how a class connects.
      this.button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
  },
);
