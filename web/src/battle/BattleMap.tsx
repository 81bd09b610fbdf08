// The table at one frame. Stands glide between frames by CSS transitions.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Battle, type BattleEvent, type Corners, type Frame, middle, type Piece, type Point } from "./log";

type Project = (point: Point) => Point;

function moveTo([x, y]: Point): string {
  return `translate(${x}px, ${y}px)`;
}

function Terrain({ piece, colour, project }: { piece: Piece; colour?: string; project: Project }): JSX.Element {
  const marks = `piece${piece.objective ? " objective" : ""}${piece.fortified ? " fortified" : ""}`;
  return <polygon class={marks} points={piece.outline.map(project).join(" ")} fill={colour} />;
}

function TerrainName({ piece, project }: { piece: Piece; project: Project }): JSX.Element {
  const [x, centre] = project(middle(piece.outline));
  // Troops stand on an objective, so its name goes above it.
  const y = piece.objective
    ? Math.max(1.5, Math.min(...piece.outline.map((point) => project(point)[1])) - 1.5)
    : centre;
  const name = piece.ground.startsWith("hill") ? "hill" : piece.ground.replaceAll("-", " ");
  return (
    <text class="piece-name" x={x} y={y}>
      {piece.objective ? `${name}: ${piece.objective} objective` : name}
    </text>
  );
}

function Stand({ corners }: { corners: Point[] }): JSX.Element {
  const [left, right, , rear] = corners as Corners;
  const width = Math.hypot(right[0] - left[0], right[1] - left[1]);
  const depth = Math.hypot(rear[0] - left[0], rear[1] - left[1]);
  const [centre, front] = [middle(corners), middle([left, right])];
  const facing = (Math.atan2(front[1] - centre[1], front[0] - centre[0]) * 180) / Math.PI;
  // The angle is kept within half a turn of the last one, so that a stand never spins the long way round.
  const angle = useRef(facing);
  angle.current = facing + 360 * Math.round((angle.current - facing) / 360);
  return (
    <g class="glides" style={{ transform: `${moveTo(centre)} rotate(${angle.current}deg)` }}>
      <rect x={-depth / 2} y={-width / 2} width={depth} height={width} />
      <line x1={depth / 2} x2={depth / 2} y1={-width / 2} y2={width / 2} />
    </g>
  );
}

function Track({ event, side, project }: { event: BattleEvent; side: number; project: Project }): JSX.Element | null {
  if (!event.from) return null;
  const [x, y] = project(middle(event.kind === "combat" ? event.from.slice(0, 2) : event.from));
  if (event.kind === "destroyed" || event.kind === "combat") {
    return (
      <text class={`mark ${event.kind} side-${side}`} x={x} y={y}>
        {event.kind === "combat" ? "★" : "✕"}
      </text>
    );
  }
  if (!event.to) return null;
  const [x2, y2] = project(middle(event.to));
  return <line class={`track ${event.kind} side-${side}`} x1={x} y1={y} x2={x2} y2={y2} />;
}

interface Props {
  battle: Battle;
  frame: Frame;
  selected: number | undefined;
  onSelect(id: number): void;
}

export function BattleMap({ battle, frame, selected, onSelect }: Props): JSX.Element {
  const { table, units } = battle.log;
  // The attacker's edge is at the bottom, as on the printed maps.
  const project: Project = ([x, y]) => [x, table.depth - y];
  const track = (event: BattleEvent, index: number): JSX.Element => (
    <Track key={index} event={event} side={units[event.units[0] ?? 0]?.side ?? 0} project={project} />
  );
  const isMark = (event: BattleEvent): boolean => event.kind === "destroyed" || event.kind === "combat";

  const troops = units.map(({ id, side, name }) => {
    const stands = frame.stands[id];
    const spot = frame.characters[id] ?? (stands?.length ? middle(stands.flat()) : undefined);
    return (
      spot && (
        // biome-ignore lint/a11y/noStaticElementInteractions: the list under the map does the same for a keyboard.
        <g key={id} class={`unit side-${side}${id === selected ? " selected" : ""}`} onClick={() => onSelect(id)}>
          <title>{name}</title>
          {stands?.map((corners, index) => (
            <Stand key={index} corners={corners.map(project)} />
          ))}
          <g class={stands ? "glides" : "glides character"} style={{ transform: moveTo(project(spot)) }}>
            <circle r={stands ? 3.5 : 1.7} />
            <text>{`${battle.codes[id]}${frame.confused?.includes(id) ? "?" : ""}`}</text>
          </g>
        </g>
      )
    );
  });

  return (
    <svg class="map" viewBox={`0 0 ${table.width} ${table.depth}`} role="img" aria-label="Map of the battle">
      {table.terrain.map((piece, index) => (
        <Terrain key={index} piece={piece} colour={battle.colours[index]} project={project} />
      ))}
      {table.terrain.map((piece, index) => (
        <TerrainName key={index} piece={piece} project={project} />
      ))}
      {[...(table.marker ? [table.marker] : []), ...(frame.counters ?? [])].map(project).map(([x, y], index) => (
        <circle key={index} class="counter" cx={x} cy={y} r={1.5} />
      ))}
      <g>{frame.events.filter((event) => !isMark(event)).map(track)}</g>
      <g>{troops}</g>
      <g>{frame.events.filter(isMark).map(track)}</g>
    </svg>
  );
}
