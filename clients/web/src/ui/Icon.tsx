const PATHS = {
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  check: "m5 13 4 4L19 7",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  ghost: "M5 20v-9a7 7 0 0 1 14 0v9l-3.5-2-3.5 2-3.5-2zM9.5 10v2M14.5 10v2",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.5M12 16.5v.1",
  left: "m15 5-7 7 7 7",
  menu: "M4 7h16M4 12h16M4 17h16",
  pause: "M8 5v14M16 5v14",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4.5 20c1-6 14-6 15 0",
  play: "M7 5v14l12-7z",
  right: "m9 5 7 7-7 7",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  search: "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13M15.5 15.5 20 20",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  sliders: "M4 8h16M4 16h16M9 5v6M15 13v6",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4q0 5 3.5 5M17 6h3q0 5-3.5 5M12 14v6M8 20h8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  kind?: string;
  disabled?: boolean;
}

export function IconButton({ icon, label, kind = "", ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button round ${kind}`} aria-label={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
