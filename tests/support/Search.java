import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/**
 * Indexes a folder's documents.txt, and prints the numbers of those that each line of queries.txt finds as a phrase.
 * The folder's synonyms.txt is applied at the time given: index or query.
 */
public class Search {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        boolean atIndex = arguments[1].equals("index");
        Analyzer plain = words(folder).build();
        CustomAnalyzer.Builder widening = words(folder).addTokenFilter("synonymGraph", "synonyms", "synonyms.txt",
                "ignoreCase", "true", "tokenizerFactory", "org.apache.lucene.analysis.standard.StandardTokenizerFactory");
        Analyzer wide = (atIndex ? widening.addTokenFilter("flattenGraph") : widening).build();

        ByteBuffersDirectory index = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(index, new IndexWriterConfig(atIndex ? wide : plain))) {
            for (String text : Files.readAllLines(folder.resolve("documents.txt"))) {
                writer.addDocument(List.of(new TextField("text", text, Field.Store.NO)));
            }
        }
        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(index));
        QueryBuilder builder = new QueryBuilder(atIndex ? plain : wide);
        for (String query : Files.readAllLines(folder.resolve("queries.txt"))) {
            TreeSet<Integer> found = new TreeSet<>();
            for (ScoreDoc hit : searcher.search(builder.createPhraseQuery("text", query), 1000).scoreDocs) {
                found.add(hit.doc);
            }
            System.out.println(found);
        }
    }

    private static CustomAnalyzer.Builder words(Path folder) throws Exception {
        return CustomAnalyzer.builder(folder).withTokenizer("standard").addTokenFilter("lowercase");
    }
}
