<#import "/parts/html.ftlh" as layout>
<#macro counts title prefix figures>
<@layout.heading>${t(title)}</@layout.heading>
<#list figures>
<table width="100%" cellpadding="6" cellspacing="0" style="border-collapse:collapse;font-size:15px">
<#items as name, count>
<tr style="border-bottom:1px solid #e6e0d6"><td style="padding-left:0">${t(prefix + name)}</td><td align="right" nowrap>${locale.number(count)}</td></tr>
</#items>
</table>
<#else>
<p style="margin:0">${t("daily-summary.none")}</p>
</#list>
</#macro>
<@layout.page title=t("daily-summary.title") greet=false>
<p>${t("daily-summary.period", locale.time(from), locale.time(until))}</p>
<#if attention?has_content><@counts "daily-summary.attention" "attention." attention/></#if>
<@counts "daily-summary.orders" "status." orders/>
<#list sales>
<@layout.heading>${t("daily-summary.sales")}</@layout.heading>
<p style="margin:0"><#items as currency, total><b>${locale.money(total, currency)}</b><#sep><br></#items></p>
</#list>
<@counts "daily-summary.mails" "status." mails/>
</@layout.page>
