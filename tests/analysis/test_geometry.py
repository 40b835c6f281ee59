import random

import numpy as np
import pytest
from scipy.stats import ortho_group, spearmanr

from wug.analysis import structure
from wug.analysis.rsa import Geometry, dissimilarities
from wug.analysis.splits import split_by_group
from wug.analysis.trees import Tree
from wug.core.errors import WugError

WIDTH = 12


def random_tree(rng):
    order = rng.sample(range(size := rng.randint(5, WIDTH)), size)
    heads = {word: rng.choice(order[:place]) if place else None for place, word in enumerate(order)}
    return Tree([heads[word] for word in range(size)])


@pytest.fixture(scope="module")
def trees():
    rng = random.Random(0)
    return [random_tree(rng) for _ in range(150)]


@pytest.fixture(scope="module")
def paths(trees):
    return [np.pad(tree.paths, ((0, 0), (0, WIDTH - len(tree.paths)))) for tree in trees]


def test_a_tree_knows_its_distances_and_leaves_out_punctuation():
    the_cat_sat = Tree([1, 3, 1, None], punctuation=[2])
    assert the_cat_sat.depths.tolist() == [2, 1, 2, 0]
    assert the_cat_sat.distances[0].tolist() == [0, 1, 2, 2]
    assert the_cat_sat.edges == structure.chain(the_cat_sat) == {(0, 1), (1, 3)}


def test_paths_from_the_root_have_no_loss_and_give_the_tree(trees, paths):
    distances, depths = [tree.distances for tree in trees], [tree.depths for tree in trees]
    assert structure.batch_of(paths, distances).loss(structure.squared_distances, lambda same: same) == 0
    assert structure.batch_of(paths, depths).loss(structure.squared_norms, lambda same: same) == 0
    assert structure.uuas([structure.spanning_tree(tree.distances, tree) for tree in trees], trees) == 1
    assert structure.root_accuracy(depths, trees) == 1
    assert structure.mean_spearman(distances, distances) == pytest.approx(1)


def test_the_loss_is_a_mean_within_each_sentence(trees, paths):
    loss = structure.batch_of(paths, [tree.distances for tree in trees]).loss(
        structure.squared_distances, lambda x: 0 * x
    )
    assert loss == pytest.approx(sum(tree.distances.mean() for tree in trees))


@pytest.mark.parametrize("planted", [True, False])
def test_the_probe_finds_a_tree_hidden_in_noise_only_if_it_is_there(trees, paths, planted):
    rng, rotation = np.random.default_rng(0), ortho_group.rvs(2 * WIDTH, random_state=0)
    vectors = [np.hstack([each * planted, rng.normal(size=each.shape)]) @ rotation for each in paths]
    split = split_by_group(range(len(trees)), seed=0)
    uuas = structure.parse(vectors, trees, split, rank=2 * WIDTH, seed=0).uuas
    roots = structure.depth_scores(vectors, trees, split, rank=2 * WIDTH, seed=0)["root_accuracy"]
    assert min(uuas, roots) > 0.95 if planted else max(uuas, roots) < 0.35


def test_a_constant_prediction_finds_no_root(trees):
    flat = [np.zeros_like(tree.depths) for tree in trees]
    assert structure.root_accuracy(flat, trees) == structure.mean_spearman(flat, [tree.depths for tree in trees]) == 0


@pytest.fixture
def points():
    return np.random.default_rng(0).normal(size=(40, 6))


def geometry(points, metric="euclidean"):
    return Geometry([dissimilarities(points, metric)])


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_a_rotated_and_scaled_copy_has_the_same_geometry(points, metric):
    one, other = geometry(points, metric), geometry(7 * points @ ortho_group.rvs(6, random_state=0), metric)
    assert one.similarity(other) == pytest.approx(1)
    assert one.p_value(other, [], seed=0) == 0.005


def test_similarity_is_spearman_of_the_upper_triangles(points):
    one, other = dissimilarities(points), dissimilarities(points[:, :3])
    upper = np.triu_indices(len(points), k=1)
    assert Geometry([one]).similarity(Geometry([other])) == pytest.approx(spearmanr(one[upper], other[upper])[0])


def test_a_shared_confound_is_partialled_out(points):
    lengths = np.arange(40.0)[:, None] / 5
    one, other = geometry(np.hstack([lengths, points[:, :3]])), geometry(np.hstack([lengths, points[:, 3:]]))
    assert one.similarity(other) > 0.6
    assert abs(one.similarity(other, [geometry(lengths)])) < 0.2
    assert geometry(lengths).similarity(one, [geometry(lengths)]) == 0


def test_unrelated_geometries_are_rarely_significant():
    rng = np.random.default_rng(0)
    pairs = ((geometry(rng.normal(size=(15, 3))), geometry(rng.normal(size=(15, 3)))) for _ in range(60))
    assert sum(one.p_value(other, [], seed=0) <= 0.05 for one, other in pairs) <= 7


def test_a_constant_geometry_is_refused(points):
    with pytest.raises(WugError, match="equally far apart"):
        geometry(np.ones((40, 6)) + 1e-8 * points, "cosine").similarity(geometry(points))
