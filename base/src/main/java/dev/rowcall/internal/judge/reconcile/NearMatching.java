package dev.rowcall.internal.judge.reconcile;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.value.Tolerance;
import dev.rowcall.internal.value.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs as many of some points as can be paired, the nearest first. It never tries all pairs: neighbours in the order
 * are paired, and then a search along the sorted targets moves pairs aside wherever that makes room for one more.
 */
final class NearMatching {
    private static final int NOBODY = -1;

    private final List<PlacedRow> points;
    private final List<Tolerance> tolerances;
    private final Function<Row, List<Value>> likeness;
    private final int[] partners;

    /**
     * @param points with one key, in their order
     * @param likeness the same for rows that agree in all other columns too
     */
    NearMatching(List<PlacedRow> points, List<Tolerance> tolerances, Function<Row, List<Value>> likeness) {
        this.points = points;
        this.tolerances = tolerances;
        this.likeness = likeness;
        this.partners = new int[points.size()];
        Arrays.fill(partners, NOBODY);
    }

    void run(BiConsumer<Row, Row> paired, Consumer<Row> alone, Cancellation cancellation) {
        if (points.size() == 2 && canPair(0, 1)) {
            pair(0, 1);
        } else if (points.size() > 2) {
            pairThoseAtOnePlace();
            pairNeighbours();
            makeRoom(cancellation);
        }
        for (int i = 0; i < partners.length; i++) {
            if (partners[i] == NOBODY) {
                alone.accept(points.get(i).row());
            } else if (points.get(i).isSource()) {
                paired.accept(points.get(i).row(), points.get(partners[i]).row());
            }
        }
    }

    private void pair(int first, int second) {
        partners[first] = second;
        partners[second] = first;
    }

    private boolean canPair(int first, int second) {
        PlacedRow a = points.get(first);
        PlacedRow b = points.get(second);
        for (int i = 0; i < tolerances.size(); i++) {
            if (!tolerances.get(i).covers(a.at()[i], b.at()[i])) {
                return false;
            }
        }
        return a.isSource() != b.isSource();
    }

    private void pairThoseAtOnePlace() {
        for (int start = 0, end = 0; start < points.size(); start = end) {
            while (end < points.size()
                    && Arrays.compare(points.get(start).at(), points.get(end).at()) == 0) {
                end++;
            }
            if (end - start > 1) {
                pairAlike(IntStream.range(start, end)
                        .boxed()
                        .collect(Collectors.partitioningBy(i -> points.get(i).isSource())));
            }
        }
    }

    /** Those that agree in everything go first, so that no difference comes of the pairing alone. */
    private void pairAlike(Map<Boolean, List<Integer>> bySide) {
        List<Integer> sources = requireNonNull(bySide.get(true));
        Map<List<Value>, Deque<Integer>> targets = new LinkedHashMap<>();
        requireNonNull(bySide.get(false))
                .forEach(i -> targets.computeIfAbsent(
                                likeness.apply(points.get(i).row()), unused -> new ArrayDeque<>())
                        .add(i));
        sources.forEach(source -> Optional.ofNullable(
                        targets.get(likeness.apply(points.get(source).row())))
                .map(Deque::poll)
                .ifPresent(target -> pair(source, target)));
        Iterator<Integer> left =
                targets.values().stream().flatMap(Deque::stream).sorted().iterator();
        sources.stream()
                .filter(source -> partners[source] == NOBODY)
                .takeWhile(source -> left.hasNext())
                .forEach(source -> pair(source, left.next()));
    }

    private record Gap(double distance, int before, int after) {}

    /** With one tolerance, the nearest two that are left are always neighbours. */
    private void pairNeighbours() {
        TreeSet<Integer> open = IntStream.range(0, partners.length)
                .filter(i -> partners[i] == NOBODY)
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
        Queue<Gap> gaps =
                new PriorityQueue<>(Comparator.comparingDouble(Gap::distance).thenComparingInt(Gap::before));
        open.forEach(i -> offer(gaps, i, open.higher(i)));
        for (Gap gap; (gap = gaps.poll()) != null; ) {
            if (open.contains(gap.before) && open.contains(gap.after)) {
                pair(gap.before, gap.after);
                open.remove(gap.before);
                open.remove(gap.after);
                offer(gaps, open.lower(gap.before), open.higher(gap.after));
            }
        }
    }

    private void offer(Queue<Gap> gaps, @Nullable Integer before, @Nullable Integer after) {
        if (before != null && after != null && canPair(before, after)) {
            gaps.add(new Gap(distance(before, after), before, after));
        }
    }

    /** Each column counts by the share of its tolerance that is used up. */
    private double distance(int first, int second) {
        return IntStream.range(0, tolerances.size())
                .mapToDouble(i -> tolerances
                        .get(i)
                        .shareUsed(points.get(first).at()[i], points.get(second).at()[i]))
                .sum();
    }

    /** From each source that is left, it seeks the shortest chain of pairs that ends at a free target. */
    private void makeRoom(Cancellation cancellation) {
        BitSet unseen = new BitSet();
        IntStream.range(0, partners.length)
                .filter(i -> !points.get(i).isSource())
                .forEach(unseen::set);
        BitSet free = new BitSet();
        unseen.stream().filter(i -> partners[i] == NOBODY).forEach(free::set);
        for (int source = 0; source < partners.length && !free.isEmpty(); source++) {
            if (points.get(source).isSource() && partners[source] == NOBODY) {
                cancellation.check();
                search(source, unseen, free);
            }
        }
    }

    /** The targets that a search has reached in vain stay seen, since no later one could get further through them. */
    private void search(int start, BitSet unseen, BitSet free) {
        Map<Integer, Integer> reachedFrom = new HashMap<>();
        for (Deque<Integer> sources = new ArrayDeque<>(List.of(start)); !sources.isEmpty(); ) {
            int source = sources.remove();
            int first = edge(source, -1);
            int last = edge(source, 1);
            Optional<Integer> found = within(free, first, last, source)
                    .min(Comparator.comparingDouble(target -> distance(source, target)));
            if (found.isPresent()) {
                free.clear(found.get());
                reachedFrom.keySet().forEach(unseen::set);
                reachedFrom.put(found.get(), source);
                for (int target = found.get(); target != NOBODY; ) {
                    int from = requireNonNull(reachedFrom.get(target));
                    int displaced = partners[from];
                    pair(from, target);
                    target = displaced;
                }
                return;
            }
            for (int target : within(unseen, first, last, source).toList()) {
                unseen.clear(target);
                reachedFrom.put(target, source);
                sources.add(partners[target]);
            }
        }
    }

    private Stream<Integer> within(BitSet targets, int first, int last, int source) {
        return IntStream.iterate(targets.nextSetBit(first), i -> i >= 0 && i <= last, i -> targets.nextSetBit(i + 1))
                .filter(i -> canPair(source, i))
                .boxed();
    }

    /** The furthest point in a direction that the first tolerance reaches. */
    private int edge(int from, int direction) {
        int inside = from;
        int outside = direction < 0 ? -1 : points.size();
        while (Math.abs(outside - inside) > 1) {
            int middle = (inside + outside) >> 1;
            if (tolerances.isEmpty()
                    || tolerances
                            .get(0)
                            .covers(points.get(from).at()[0], points.get(middle).at()[0])) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }
}
